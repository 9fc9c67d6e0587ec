// Loads a provider's source into the TypeScript compiler.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { messageOf, packagePath } from "@purlin/support";
import type { ts as Compiler } from "ts-morph";
import { Project, ts, type Diagnostic, type SourceFile } from "./compiler.js";
import { UserError } from "../error-codes.js";
import type { Problems } from "./problems.js";

const SDK_IMPORT = /^(?:purlin|@pulumi\/pulumi)(\/.*)?$/;

/** A provider whose folder has no SDK installed runs on ours, so it is read against ours. */
function ownSdkTypes(specifier: string): Compiler.ResolvedModuleFull | undefined {
  const match = SDK_IMPORT.exec(specifier);
  if (!match) return undefined;
  const { exports } = require(packagePath("package.json")) as { exports: Record<string, string | undefined> };
  const file = exports[`.${match[1] ?? ""}`]?.replace(/\.js$/, ".d.ts");
  if (!file) return undefined;
  return { resolvedFileName: packagePath(file), extension: ts.Extension.Dts, isExternalLibraryImport: true };
}

function nodeTypesRoot(): string {
  return dirname(dirname(createRequire(packagePath("package.json")).resolve("@types/node/package.json")));
}

function createProject(tsconfig: string | undefined): Project {
  return new Project({
    tsConfigFilePath: tsconfig,
    skipAddingFilesFromTsConfig: true,
    defaultCompilerOptions: { strict: true, target: ts.ScriptTarget.ES2023, lib: ["lib.esnext.d.ts"] },
    compilerOptions: {
      // Without it, an optional property could not be told from a required one.
      strictNullChecks: true,
      module: ts.ModuleKind.Preserve,
      moduleResolution: ts.ModuleResolutionKind.Bundler,
      allowImportingTsExtensions: true,
      allowJs: true,
      esModuleInterop: true,
      resolveJsonModule: true,
      noEmit: true,
      skipLibCheck: true,
      types: ["node"],
      typeRoots: [nodeTypesRoot()],
    },
    resolutionHost: (host, getOptions) => ({
      resolveModuleNames: (specifiers, importer) =>
        specifiers.map((specifier) => {
          return ts.resolveModuleName(specifier, importer, getOptions(), host).resolvedModule ?? ownSdkTypes(specifier);
        }),
    }),
  });
}

export function loadEntry(folder: string, entry: string): SourceFile {
  const tsconfig = join(folder, "tsconfig.json");
  let project: Project;
  try {
    project = createProject(existsSync(tsconfig) ? tsconfig : undefined);
  } catch (error) {
    throw new UserError(messageOf(error), { code: "provider/tsconfig", at: { file: tsconfig } });
  }
  const source = project.addSourceFileAtPath(entry);
  project.resolveSourceFileDependencies();
  return source;
}

function report(diagnostics: readonly Diagnostic[], problems: Problems): void {
  for (const diagnostic of diagnostics) {
    const source = diagnostic.getSourceFile();
    if (!source || diagnostic.getCategory() !== ts.DiagnosticCategory.Error) continue;
    const at = { file: source.getFilePath(), ...source.getLineAndColumnAtPos(diagnostic.getStart() ?? 0) };
    problems.add(at, ts.flattenDiagnosticMessageText(diagnostic.compilerObject.messageText, "\n"));
  }
}

/** Syntax errors always, and type errors on request. */
export function reportCompilerErrors(entry: SourceFile, withTypes: boolean, problems: Problems): void {
  const project = entry.getProject();
  const program = project.getProgram();
  for (const source of project.getSourceFiles()) {
    if (source.isDeclarationFile() || source.isInNodeModules()) continue;
    report(program.getSyntacticDiagnostics(source), problems);
    if (withTypes) report(program.getSemanticDiagnostics(source), problems);
  }
}

/** Every file that the result may depend on. */
export function filesRead(entry: SourceFile): string[] {
  const sources = entry.getProject().getProgram().compilerObject.getSourceFiles();
  // The compiler's own library files are in memory.
  return sources.map(({ fileName }) => fileName).filter((file) => existsSync(file));
}
