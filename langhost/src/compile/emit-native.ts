import { dirname, resolve } from "node:path";
import type { Diagnostic } from "typescript/sync";
import { nativeOptions, startNative } from "../typescript/native-api.js";
import type { NativeApi, NativeOptions, NativeProgram } from "../typescript/native-api.js";
import { reusePrograms } from "./programs.js";
import type { Emitted, Emitter, SyntaxProblem, TypeContext } from "./types.js";

interface ResolutionEntry {
  readonly moduleName: string;
  readonly containingDirectory: string;
  readonly result: { readonly resolvedFileName: string };
}

function createProgram(api: NativeApi, options: NativeOptions, context: TypeContext): NativeProgram {
  const byFolder = new Map<string, ResolutionEntry>();
  for (const importer of context.files) {
    const containingDirectory = dirname(importer);
    for (const [moduleName, resolvedFileName] of context.importsOf(importer)) {
      byFolder.set(`${containingDirectory} ${moduleName}`, {
        moduleName,
        containingDirectory,
        result: { resolvedFileName },
      });
    }
  }
  const entries = [...byFolder.values()];
  const fallback = context.withPackages ? "resolve" : "unresolved";
  const moduleResolver = api.createModuleResolver(options, { moduleResolutions: { entries, fallback } });
  return api.createProgram(context.files, options, { moduleResolver });
}

function problemIn(diagnostics: readonly Diagnostic[] = []): SyntaxProblem | undefined {
  const first = diagnostics.find(({ startPosition }) => startPosition);
  if (!first) return undefined;
  const { line, character } = first.startPosition!;
  return { problem: first.text, line: line + 1, column: character + 1 };
}

function emitFrom(program: NativeProgram, file: string): Emitted | SyntaxProblem {
  const emitted = { code: "", map: "" };
  for (const [name, { text }] of program.getJavaScriptEmit([file]).outputFiles) {
    emitted[name.endsWith(".map") ? "map" : "code"] = text;
  }
  return problemIn(program.getSyntacticDiagnostics(file)) ?? emitted;
}

export interface NativeEmitter {
  readonly emit: Emitter;
  close(): void;
}

export function nativeEmitter(programDir: string): NativeEmitter {
  let current: TypeContext | undefined;
  const api = startNative(programDir, (file) => current?.textOf(resolve(file)));
  const programFor = reusePrograms<NativeProgram>();
  const emit: Emitter = (request) => {
    const { file, source, context } = request;
    const options = nativeOptions(api, request.options, programDir);
    current = context;
    if (context)
      return emitFrom(
        programFor(request, () => createProgram(api, options, context)),
        file,
      );
    const result = api.transpileModule(source, { fileName: file, compilerOptions: options, reportDiagnostics: true });
    return problemIn(result.diagnostics) ?? { code: result.outputText, map: result.sourceMapText };
  };
  return { emit, close: () => api.close() };
}
