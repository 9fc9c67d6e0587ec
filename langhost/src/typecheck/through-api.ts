// Checks a program through a compiler's API. `tsc` gives up at the first file whose syntax it does not know,
// even one that never runs, and at settings that it refuses. Nor can it read the archives of Plug'n'Play.
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Diagnostic as NativeDiagnostic } from "typescript/sync";
import { isDeclaration } from "../loader/source-tree.js";
import { loadClassic, type Diagnostic } from "../typescript/classic-api.js";
import type { Compiler } from "../typescript/compilers.js";
import type { CompilerReport, TypeDiagnostic } from "./report.js";

export function checkWithClassic(compiler: Compiler, config: string): CompilerReport {
  const ts = loadClassic(compiler);
  const describe = ({ code, messageText, file, start = 0 }: Diagnostic): TypeDiagnostic => {
    const message = ts.flattenDiagnosticMessageText(messageText, "\n");
    if (!file) return { code, message };
    const { line, character } = file.getLineAndCharacterOfPosition(start);
    return { code, message, file: resolve(file.fileName), line: line + 1, column: character + 1 };
  };
  const settings = JSON.parse(readFileSync(config, "utf8")) as { files: string[]; compilerOptions: unknown };
  const { options } = ts.convertCompilerOptionsFromJson(settings.compilerOptions, dirname(config));
  const program = ts.createProgram(settings.files, { ...options, configFilePath: config });
  const sources = program.getSourceFiles().filter((file) => !file.isDeclarationFile);
  const diagnostics = sources.flatMap((file) => {
    const syntactic = program.getSyntacticDiagnostics(file);
    return syntactic.length > 0 ? syntactic : program.getSemanticDiagnostics(file);
  });
  return {
    diagnostics: diagnostics.map(describe),
    files: program.getSourceFiles().map((file) => resolve(file.fileName)),
    isOutdated: program.getSyntacticDiagnostics().some(({ file }) => file?.isDeclarationFile),
  };
}

function messageOf({ text, messageChain = [] }: NativeDiagnostic, indent: string = "  "): string {
  return [text, ...messageChain.map((reason) => indent + messageOf(reason, `${indent}  `))].join("\n");
}

function describeNative(diagnostic: NativeDiagnostic): TypeDiagnostic {
  const { code, fileName, startPosition } = diagnostic;
  const message = messageOf(diagnostic);
  if (!fileName || !startPosition) return { code, message };
  return { code, message, file: resolve(fileName), line: startPosition.line + 1, column: startPosition.character + 1 };
}

export async function checkWithNative(config: string): Promise<CompilerReport> {
  const api = (await import("../typescript/native-api.js")).startNative(process.cwd());
  try {
    const { fileNames, options } = api.parseConfigFile(config);
    const program = api.createProgram(fileNames, options);
    const files = program.getSourceFileNames().filter((file) => !file.startsWith("bundled:"));
    const sources = files.filter((file) => !isDeclaration(file));
    const diagnostics = sources.flatMap((file) => {
      const syntactic = program.getSyntacticDiagnostics(file);
      return syntactic.length > 0 ? syntactic : program.getSemanticDiagnostics(file);
    });
    return { diagnostics: diagnostics.map(describeNative), files: files.map((file) => resolve(file)) };
  } finally {
    api.close();
  }
}
