// Compiles hand-written TypeScript into a generated package.
import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join, posix, relative, resolve } from "node:path";
import { SDK_NAMES } from "@purlin/langhost";
import { UserError } from "../error-codes.js";
import type { BuildRequest } from "../packages/build.js";
import { compile, listErrors, sdkFolder, type CompilerError } from "../packages/compiler.js";
import { linkPackage } from "../packages/link.js";
import { createFiles } from "../packages/output-folder.js";
import type { PackageManifest } from "../packages/package-manifest.js";
import { withScratchFolder } from "../packages/scratch.js";
import { withSdkImports } from "../packages/sdk-imports.js";
import type { PackageExtras, PackageFile, PackageFiles } from "../packages/source.js";
import { addedDependencies } from "./dependencies.js";
import { Indexes } from "./indexes.js";
import { overlayFiles, type OverlayFile } from "./sources.js";

type Files = Map<string, PackageFile>;

const OUTPUT = "_compiled";
const CLASH_CHECK = "_exports.ts";
const GENERATED_INDEX = "_generated";

/** A folder under `scratch` from which imports find what they would find from `folder`. */
function mirrorPackages(scratch: string, folder: string): string {
  const parent = dirname(folder) === folder ? scratch : mirrorPackages(scratch, dirname(folder));
  if (!existsSync(join(folder, "node_modules"))) return parent;
  symlinkSync(join(folder, "node_modules"), join(parent, "node_modules"), "junction");
  mkdirSync(join(parent, "in"));
  return join(parent, "in");
}

/** An index would hide an overlay's export behind a generated one. The compiler refuses that between two `export *`. */
function clashChecks({ exportLines }: Indexes, generated: PackageFiles): Files {
  const files: Files = new Map();
  for (const [folder, lines] of exportLines) {
    const declarations = generated.get(posix.join(folder, "index.d.ts")) ?? { content: "export {};" };
    const own = lines.filter((line) => line.startsWith("export * from"));
    files.set(posix.join(folder, `${GENERATED_INDEX}.d.ts`), declarations);
    files.set(posix.join(folder, CLASH_CHECK), {
      content: [`export * from "./${GENERATED_INDEX}.js";`, ...own].join("\n"),
    });
  }
  return files;
}

function failure(errors: readonly CompilerError[], overlay: readonly OverlayFile[], dir: string): UserError {
  const clash = errors.find(({ file, text }) => file?.endsWith(CLASH_CHECK) && text.includes("already exported"));
  if (clash) {
    const [name, module] = [/named '(.*?)'/.exec(clash.text)?.[1], posix.dirname(clash.file!)];
    const problem = `The overlay exports ${name} from ${module === "." ? "the package's root" : module}, which has that name already.`;
    return new UserError(problem, { code: "overlay/clash", fix: "Rename it, or do not export it." });
  }
  const shown = errors.map((error) => {
    const source = overlay.find(({ path }) => path === error.file)?.source;
    return source ? { ...error, file: relative(dir, source) } : error;
  });
  return new UserError(`The overlay does not compile.${listErrors(shown)}`, {
    code: "overlay/type-error",
    fix: "Correct it. An overlay imports generated files by their paths in the package, such as ./bucket.",
  });
}

async function compileIn(
  work: string,
  overlay: readonly OverlayFile[],
  staged: Files,
  request: BuildRequest,
): Promise<Files> {
  const runtime = request.runtime ?? "purlin";
  createFiles(work, staged);
  const from = dirname(overlay[0]!.source);
  for (const name of SDK_NAMES) linkPackage(work, name, sdkFolder(runtime, from));
  const checks = [...staged.keys()].filter((path) => path.endsWith(CLASH_CHECK));
  const roots = [...overlay.map(({ path }) => path).filter((path) => path.endsWith(".ts")), ...checks];
  const options = {
    declaration: true,
    skipLibCheck: true,
    rootDir: ".",
    outDir: OUTPUT,
    useDefineForClassFields: false,
  };
  const errors = await compile(work, roots, { ...options, newLine: "lf" }, request.env);
  if (errors.length > 0) throw failure(errors, overlay, request.dir);
  const files: Files = new Map();
  for (const { path, module } of overlay) {
    if (!module) files.set(path, staged.get(path)!);
    for (const output of module ? [`${module}.js`, `${module}.d.ts`] : []) {
      files.set(output, { content: withSdkImports(readFileSync(join(work, OUTPUT, output), "utf8"), runtime) });
    }
  }
  return files;
}

export async function compileOverlay(
  given: string,
  generated: PackageFiles,
  manifest: PackageManifest,
  request: BuildRequest,
): Promise<PackageExtras> {
  const folder = resolve(request.dir, given);
  const overlay = overlayFiles(folder, generated);
  const indexes = new Indexes(generated, overlay);
  const changed: Files = new Map([...indexes.texts].map(([path, content]) => [path, { content }]));
  const declarations = [...generated, ...changed].filter(([path]) => /\.(d\.ts|json)$/.test(path));
  const sources = overlay.map(({ path, source }) => [path, { content: readFileSync(source) }] as const);
  const staged: Files = new Map([...declarations, ...sources, ...clashChecks(indexes, generated)]);
  const compiled = await withScratchFolder((scratch) =>
    compileIn(mirrorPackages(scratch, folder), overlay, staged, request),
  );
  const dependencies = addedDependencies(compiled, manifest, folder, request.runtime ?? "purlin");
  const paths = Object.fromEntries(indexes.added.map((module) => [`./${module}`, `./${module}/index.js`]));
  return { files: new Map([...changed, ...compiled]), manifest: { dependencies, exports: paths } };
}
