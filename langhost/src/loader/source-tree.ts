import { realpathSync } from "node:fs";
import { dirname, extname, isAbsolute, join, resolve } from "node:path";
import { compileFunction } from "node:vm";
import { packagePath } from "@purlin/support";
import { isFile, isInNodeModules, isInside, readText } from "../files.js";
import { installedPackage, nearestPackage, packageAt, packageNameOf, SDK_NAMES } from "../manifest.js";
import { packageTargets } from "./package-targets.js";
import { suffixedFile, underOtherRoots, withSuffix } from "./path-settings.js";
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
const JAVASCRIPT_EXTENSIONS = [".js", ".mjs", ".cjs", ".jsx"];
const SOURCES_OF: Readonly<Record<string, readonly string[]>> = {
  ".js": [".ts", ".tsx"],
  ".jsx": [".tsx"],
  ".mjs": [".mts"],
  ".cjs": [".cts"],
};
/** Node's own `import()` would load a second copy, and no TypeScript. In a comment's `{import("./a")}` it is a type. */
const IMPORT_OF_OWN_FILE = /(?<![{<.]|typeof )\bimport\s*\(\s*(?:["'`][.#]|`\$|[\w$])/;

export const isTypeScript = (file: string): boolean => TYPESCRIPT_EXTENSIONS.includes(extname(file));
export const isDeclaration = (file: string): boolean => /\.d\.[cm]?ts$/.test(file);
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

function declarationsFor(path: string): string[] {
  return [path.replace(/\.([cm]?)js$/, ".d.$1ts"), `${path}.d.ts`].filter(isDeclaration);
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
  readonly programDir: string;
  private readonly tsconfigs = new Map<string, Tsconfig>();
  private readonly tsconfigPaths = new Map<string, string | undefined>();
  private readonly packageTypes = new Map<string, string | undefined>();
  private readonly packageFiles = new Map<string, string | undefined>();
  private readonly ourCode = packagePath("dist");
  private hasMetTypeScript = false;
  private hasPulumiSdk: boolean | undefined;

  constructor(private readonly options: SourceTreeOptions) {
    this.projectDir = options.projectDir;
    this.programDir = options.programDir;
  }

  /** Such a project is compiled as Pulumi compiles it, since its functions may be deployed as text. */
  get comesFromPulumi(): boolean {
    return (this.hasPulumiSdk ??= installedPackage("@pulumi/pulumi", this.programDir) !== undefined);
  }

  isStored(file: string): boolean {
    return this.options.stored?.has(file) ?? false;
  }

  isOwn(file: string): boolean {
    if (isTypeScript(file)) return true;
    const isInstalled = isInNodeModules(file.startsWith(this.projectDir) ? file.slice(this.projectDir.length) : file);
    return !isInstalled && !file.startsWith(this.ourCode);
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

  needsCompiler(file: string): boolean {
    if (isTypeScript(file)) return true;
    if (!JAVASCRIPT_EXTENSIONS.includes(extname(file)) || !this.isOwn(file)) return false;
    if (file.endsWith(".jsx")) return true;
    const tsconfig = this.comesFromPulumi ? this.projectTsconfig() : this.settingsOf(file);
    return tsconfig?.givenOptions["allowJs"] === true && isInside(this.projectDir, file);
  }

  /** Whether Node could not run the file as it is, or would not run what the settings make of it. */
  needsTransform(file: string): boolean {
    if (this.needsCompiler(file)) return true;
    if (!JAVASCRIPT_EXTENSIONS.includes(extname(file)) || !this.isOwn(file)) return false;
    if (this.isEsModule(file)) return true;
    const text = this.read(file);
    return IMPORT_OF_OWN_FILE.test(text) || !parsesAsCommonJs(text);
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
    return this.firstOf(path, (base) => candidatesFor(base, preferTypeScript));
  }

  /** By a path, `paths` or `baseUrl`. Nothing for a specifier that names a package. */
  resolve(specifier: string, importer: string): string | undefined {
    const storedImports = this.options.stored?.get(importer)?.imports;
    if (storedImports && Object.hasOwn(storedImports, specifier)) return storedImports[specifier];
    const tsconfig = this.settingsOf(importer);
    const preferTypeScript = isTypeScript(importer) || tsconfig?.tsNode.preferTsExts === true;
    for (const path of this.pathsFor(specifier, importer)) {
      const file = this.fileAt(path, preferTypeScript);
      const suffixed =
        tsconfig &&
        suffixedFile(file, tsconfig, this.projectDir, (suffix) => this.fileAt(withSuffix(path, suffix), true));
      if (suffixed ?? file) return suffixed ?? file;
    }
    return undefined;
  }

  /** The files that `resolve` looks for. */
  placesOf(specifier: string, importer: string): string[] {
    return this.pathsFor(specifier, importer).flatMap((path) => [
      ...candidatesFor(path, true),
      join(path, "package.json"),
      ...candidatesFor(join(path, "index"), true),
    ]);
  }

  /** A file that only this loader can run, by a package's name or a `#` import. Node finds all others. */
  resolveInPackage(specifier: string, importer: string, preferImport: boolean): string | undefined {
    if (isPathSpecifier(specifier) || SDK_NAMES.includes(packageNameOf(specifier))) return undefined;
    const folder = dirname(importer);
    const question = `${preferImport} ${folder} ${specifier}`;
    if (!this.packageFiles.has(question)) {
      const custom = this.settingsOf(importer)?.config.compilerOptions?.customConditions ?? [];
      const fileBy = (system: string): string | undefined =>
        packageTargets(specifier, folder, [system, ...custom])
          .map((path) => this.fileAt(path, false))
          .find(Boolean);
      const file = preferImport ? (fileBy("import") ?? fileBy("require")) : (fileBy("require") ?? fileBy("import"));
      this.packageFiles.set(
        question,
        file && (this.needsTransform(file) || (custom.length > 0 && this.isOwn(file))) ? file : undefined,
      );
    }
    return this.packageFiles.get(question);
  }

  /** The TypeScript or declaration file of the user's that has the types of an import. */
  typesFor(specifier: string, importer: string): string | undefined {
    const file =
      this.resolve(specifier, importer) ?? this.resolveInPackage(specifier, importer, this.isEsModule(importer));
    if (file && isTypeScript(file)) return file;
    const declarations = this.pathsFor(specifier, importer).map((path) => this.firstOf(path, declarationsFor));
    return declarations.find(Boolean);
  }

  private firstOf(path: string, candidates: (path: string) => string[]): string | undefined {
    const exists = (file: string): boolean => this.isStored(file) || isFile(file);
    const found =
      candidates(path).find(exists) ??
      (isFile(join(path, "package.json"))
        ? this.mainOf(path, candidates)
        : candidates(join(path, "index")).find(exists));
    return found === undefined || this.isStored(found) ? found : realpathSync(found);
  }

  private mainOf(folder: string, candidates: (path: string) => string[]): string | undefined {
    const main = packageAt(folder)?.manifest.main;
    const starts = typeof main === "string" ? [resolve(folder, main), resolve(folder, main, "index")] : [];
    return [...starts, join(folder, "index")].flatMap(candidates).find(isFile);
  }

  /** JavaScript files do not pay for reading `tsconfig.json`, unless the program has TypeScript too. */
  private settingsOf(file: string): Tsconfig | undefined {
    this.hasMetTypeScript ||= isTypeScript(file);
    return this.hasMetTypeScript ? this.tsconfigFor(file) : undefined;
  }

  private pathsFor(specifier: string, importer: string): string[] {
    const tsconfig = this.settingsOf(importer);
    if (!isPathSpecifier(specifier)) {
      const tsconfigs = new Set(tsconfig ? [tsconfig, this.projectTsconfig()] : []);
      return [...tsconfigs].flatMap((settings) => settings?.matchPaths(specifier) ?? []);
    }
    const path = resolve(dirname(importer), specifier, /(^|\/)\.{0,2}$/.test(specifier) ? "index" : "");
    return [path, ...(tsconfig ? underOtherRoots(path, tsconfig) : [])];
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
