import { dirname, extname, resolve } from "node:path";
import {
  loadClassic,
  type ClassicApi,
  type Diagnostic,
  type Program,
  type SourceFile,
  type SyntaxNode,
} from "../typescript/classic-api.js";
import type { Compiler } from "../typescript/compilers.js";
import { reusePrograms } from "./programs.js";
import type { EmitRequest, Emitted, Emitter, SyntaxProblem, TypeContext } from "./types.js";

/** `parsed` outlives the program, since each computed `require` of a new file needs another program. */
function createProgram(
  ts: ClassicApi,
  options: object,
  context: TypeContext,
  parsed: Map<string, SourceFile>,
): Program {
  const host = ts.createCompilerHost(options);
  const parse = host.getSourceFile;
  const optionsKey = JSON.stringify(options);
  host.getSourceFile = (file, ...rest) => {
    const key = optionsKey + file;
    const known = parsed.get(key);
    const isCurrent = known && (context.textOf(resolve(file)) ?? known.text) === known.text;
    const source = isCurrent ? known : parse(file, ...rest);
    if (source) parsed.set(key, source);
    return source;
  };
  const readFromDisk = host.readFile;
  host.readFile = (file) => context.textOf(resolve(file)) ?? readFromDisk(file);
  host.resolveModuleNames = (names, importer) =>
    names.map((name) => {
      const own = context.importsOf(resolve(importer)).get(name);
      if (own) return { resolvedFileName: own, extension: /\.d\.[cm]?ts$/.exec(own)?.[0] ?? extname(own) };
      return context.withPackages ? ts.resolveModuleName(name, importer, options, host).resolvedModule : undefined;
    });
  return ts.createProgram(context.files, options, host);
}

function problemIn(ts: ClassicApi, diagnostics: readonly Diagnostic[] = []): SyntaxProblem | undefined {
  const first = diagnostics.find(({ file }) => file);
  if (!first) return undefined;
  const { line, character } = first.file!.getLineAndCharacterOfPosition(first.start ?? 0);
  return { problem: ts.flattenDiagnosticMessageText(first.messageText, "\n"), line: line + 1, column: character + 1 };
}

function emitFrom(ts: ClassicApi, program: Program, file: string): Emitted | SyntaxProblem {
  const source = program.getSourceFile(file)!;
  const emitted = { code: "", map: "" };
  program.emit(source, (name, text) => (emitted[name.endsWith(".map") ? "map" : "code"] = text));
  return problemIn(ts, program.getSyntacticDiagnostics(source)) ?? emitted;
}

/** Version 3.8 parses standard decorators and all private members, and emits some of them wrongly. */
function isBeyondVersion3(ts: ClassicApi, { file, source, options }: EmitRequest): boolean {
  const { PrivateIdentifier, PropertyDeclaration, StaticKeyword } = ts.SyntaxKind;
  const isTooNew = (node: SyntaxNode): boolean => {
    if (node.decorators && !options["experimentalDecorators"]) return true;
    const isMember = node.name?.kind === PrivateIdentifier && !("expression" in node);
    const isInstanceField =
      node.kind === PropertyDeclaration && !node.modifiers?.some(({ kind }) => kind === StaticKeyword);
    return (isMember && !isInstanceField) || (ts.forEachChild(node, isTooNew) ?? false);
  };
  return isTooNew(ts.createSourceFile(file, source, ts.ScriptTarget.Latest));
}

export function classicEmitter(compiler: Compiler): Emitter {
  const ts = loadClassic(compiler);
  const parsed = new Map<string, SourceFile>();
  const programFor = reusePrograms<Program>();
  return (request) => {
    const { file, source, context } = request;
    const { options, errors } = ts.convertCompilerOptionsFromJson(request.options, dirname(file));
    const isVendored = compiler.origin === "published-sdk";
    if (!("target" in options) || (isVendored && (errors.length > 0 || isBeyondVersion3(ts, request)))) {
      return { problem: `TypeScript ${compiler.version} is too old for the file or its settings.` };
    }
    if (context)
      return emitFrom(
        ts,
        programFor(request, () => createProgram(ts, options, context, parsed)),
        file,
      );
    const result = ts.transpileModule(source, { fileName: file, compilerOptions: options, reportDiagnostics: true });
    return problemIn(ts, result.diagnostics) ?? { code: result.outputText, map: result.sourceMapText };
  };
}
