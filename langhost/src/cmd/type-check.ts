// Checks a program with a TypeScript before version 7, and prints a `CompilerReport`.
// It uses the compiler's API, because `tsc` gives up at the first declaration file whose syntax it does not know.
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { CompilerReport, TypeDiagnostic } from "../typecheck/compiler.js";

interface SourceFile {
  readonly fileName: string;
  readonly isDeclarationFile: boolean;
  getLineAndCharacterOfPosition(position: number): { line: number; character: number };
}

interface Diagnostic {
  readonly code: number;
  readonly messageText: unknown;
  readonly file?: SourceFile;
  readonly start?: number;
}

/** The part of the API that has stayed the same since version 3. */
interface TypeScript {
  convertCompilerOptionsFromJson(json: unknown, basePath: string): { options: object };
  flattenDiagnosticMessageText(text: unknown, newLine: string): string;
  createProgram(
    rootNames: readonly string[],
    options: object,
  ): {
    getSourceFiles(): readonly SourceFile[];
    getSyntacticDiagnostics(file?: SourceFile): readonly Diagnostic[];
    getSemanticDiagnostics(file: SourceFile): readonly Diagnostic[];
  };
}

const [compilerFolder, config] = process.argv.slice(2) as [string, string];
const ts = require(compilerFolder) as TypeScript;

function toTypeDiagnostic({ code, messageText, file, start = 0 }: Diagnostic): TypeDiagnostic {
  const message = ts.flattenDiagnosticMessageText(messageText, "\n");
  if (!file) return { code, message };
  const { line, character } = file.getLineAndCharacterOfPosition(start);
  return { code, message, file: resolve(file.fileName), line: line + 1, column: character + 1 };
}

const settings = JSON.parse(readFileSync(config, "utf8")) as { files: string[]; compilerOptions: unknown };
const { options } = ts.convertCompilerOptionsFromJson(settings.compilerOptions, dirname(config));
const program = ts.createProgram(settings.files, { ...options, configFilePath: config });
const sources = program.getSourceFiles().filter((file) => !file.isDeclarationFile);
const syntactic = sources.flatMap((file) => program.getSyntacticDiagnostics(file));
const diagnostics = syntactic.length > 0 ? syntactic : sources.flatMap((file) => program.getSemanticDiagnostics(file));
const report: CompilerReport = {
  diagnostics: diagnostics.map(toTypeDiagnostic),
  files: program.getSourceFiles().map((file) => resolve(file.fileName)),
  isOutdated: program.getSyntacticDiagnostics().some(({ file }) => file?.isDeclarationFile),
};
process.stdout.write(JSON.stringify(report));
