import { realpathSync } from "node:fs";
import { dirname, extname, isAbsolute, join, resolve } from "node:path";
import { compileFunction } from "node:vm";
import { packagePath } from "@purlin/support";
import { isFile, isInNodeModules, isInside, readText } from "../files.js";
import { nearestPackage } from "../manifest.js";
import { findTsconfig, readTsconfig, type Tsconfig } from "./tsconfig.js";

/** A file as it was at an earlier update. */
export interface StoredFile {
  readonly text: string;
  readonly isEsModule: boolean;
  /** The file that each specifier led to. */
  readonly imports: Readonly<Record<string, string>>;
}

export interface SourceTreeOptions {
  readonly projectDir: string;
  readonly programDir: string;
  /** The `tsconfig` runtime option, as an absolute path. */
  readonly tsconfig?: string;
  /** By absolute path. They stand in for what is on disk. */
  readonly stored?: ReadonlyMap<string, StoredFile>;
}

export const TYPESCRIPT_EXTENSIONS = [".ts", ".tsx", ".mts", ".cts"];
const JAVASCRIPT_EXTENSIONS = [".js", ".mjs", ".cjs"];
const SOURCES_OF: Readonly<Record<string, readonly string[]>> = {
  ".js": [".ts", ".tsx"],
  ".jsx": [".tsx"],
  ".mjs": [".mts"],
  ".cjs": [".cts"],
};
const OUR_CODE = packagePath("dist");

export const isTypeScript = (file: string): boolean => TYPESCRIPT_EXTENSIONS.includes(extname(file));
export const isPathSpecifier = (specifier: string): boolean => /^\.\.?(\/|$)/.test(specifier) || isAbsolute(specifier);

const implied = (extensions: readonly string[], base: string): string[] => extensions.map((added) => base + added);

/** The files that would compile to this one, in the same folder. */
export function sourcesBeside(path: string): string[] {
  const extension = extname(path);
  return implied(SOURCES_OF[extension] ?? [], path.slice(0, path.length - extension.length));
}

function candidatesFor(path: string, preferTypeScript: boolean): string[] {
  const typeScript = [...sourcesBeside(path), ...implied(TYPESCRIPT_EXTENSIONS, path)];
  const javaScript = [path, ...implied(JAVASCRIPT_EXTENSIONS, path)];
  const code = preferTypeScript ? [...typeScript, ...javaScript] : [...javaScript, ...typeScript];
  return [...code, `${path}.json`];
}

function parsesAsCommonJs(text: string): boolean {
  // Most CommonJS shows no sign of other syntax, and need not be parsed twice.
  if (!/(^|[;}]|\*\/)[ \t]*(import|export)\b|\bawait\b|\bimport\.meta/m.test(text)) return true;
  try {
    compileFunction(text.replace(/^#!/, "//"));
    return true;
  } catch {
    return false;
  }
}

/** The user's own files: where a specifier leads among them, and what each is written in. */
export class SourceTree {
  readonly projectDir: string;
  private readonly tsconfigs = new Map<string, Tsconfig>();
  private readonly tsconfigPaths = new Map<string, string | undefined>();
  private readonly packageTypes = new Map<string, string | undefined>();

  constructor(private readonly options: SourceTreeOptions) {
    this.projectDir = options.projectDir;
  }

  isStored(file: string): boolean {
    return this.options.stored?.has(file) ?? false;
  }

  isOwn(file: string): boolean {
    if (isTypeScript(file)) return true;
    const isInstalled = isInNodeModules(file.startsWith(this.projectDir) ? file.slice(this.projectDir.length) : file);
    return !isInstalled && !file.startsWith(OUR_CODE);
  }

  read(file: string): string {
    return this.options.stored?.get(file)?.text ?? readText(file);
  }

  /** By Node's rules: the extension, or else the `type` of the package. */
  isEsModule(file: string): boolean {
    const stored = this.options.stored?.get(file);
    if (stored) return stored.isEsModule;
    if (/\.[mc][jt]s$/.test(file)) return extname(file).startsWith(".m");
    const folder = dirname(file);
    if (!this.packageTypes.has(folder)) this.packageTypes.set(folder, nearestPackage(folder)?.manifest.type);
    return this.packageTypes.get(folder) === "module";
  }

  needsTransform(file: string): boolean {
    if (isTypeScript(file)) return true;
    if (!JAVASCRIPT_EXTENSIONS.includes(extname(file)) || !this.isOwn(file)) return false;
    return this.isEsModule(file) || !parsesAsCommonJs(this.read(file));
  }

  /** The project's, except for a file outside the project that has one of its own. */
  tsconfigFor(file: string): Tsconfig | undefined {
    const outside = isInside(this.projectDir, file) ? undefined : this.nearestTsconfig(dirname(file));
    return outside ?? this.projectTsconfig();
  }

  projectTsconfig(): Tsconfig | undefined {
    const { tsconfig, programDir } = this.options;
    return tsconfig ? this.tsconfigAt(tsconfig) : this.nearestTsconfig(programDir);
  }

  /** The file that a path means, with the extensions and index files that TypeScript would try. */
  fileAt(path: string, preferTypeScript: boolean): string | undefined {
    const exists = (file: string): boolean => this.isStored(file) || isFile(file);
    const found =
      candidatesFor(path, preferTypeScript).find(exists) ??
      // A folder with a manifest is Node's to resolve.
      (isFile(join(path, "package.json"))
        ? undefined
        : candidatesFor(join(path, "index"), preferTypeScript).find(exists));
    return found === undefined || this.isStored(found) ? found : realpathSync(found);
  }

  /** Nothing for a specifier that names a package. */
  resolve(specifier: string, importer: string): string | undefined {
    const storedImports = this.options.stored?.get(importer)?.imports;
    if (storedImports && Object.hasOwn(storedImports, specifier)) return storedImports[specifier];
    const paths = isPathSpecifier(specifier)
      ? [resolve(dirname(importer), specifier, /(^|\/)\.{0,2}$/.test(specifier) ? "index" : "")]
      : this.mappedPaths(specifier, importer);
    for (const path of paths) {
      const file = this.fileAt(path, isTypeScript(importer));
      if (file) return file;
    }
    return undefined;
  }

  /** JavaScript files do not pay for reading `tsconfig.json`. */
  private mappedPaths(specifier: string, importer: string): string[] {
    if (!isTypeScript(importer) && this.tsconfigs.size === 0) return [];
    const tsconfigs = new Set([this.tsconfigFor(importer), this.projectTsconfig()]);
    return [...tsconfigs].flatMap((tsconfig) => tsconfig?.matchPaths(specifier) ?? []);
  }

  private nearestTsconfig(folder: string): Tsconfig | undefined {
    if (!this.tsconfigPaths.has(folder)) this.tsconfigPaths.set(folder, findTsconfig(folder, this.projectDir));
    const path = this.tsconfigPaths.get(folder);
    return path === undefined ? undefined : this.tsconfigAt(path);
  }

  private tsconfigAt(path: string): Tsconfig {
    const tsconfig = this.tsconfigs.get(path) ?? readTsconfig(path, this.projectDir);
    this.tsconfigs.set(path, tsconfig);
    return tsconfig;
  }
}
