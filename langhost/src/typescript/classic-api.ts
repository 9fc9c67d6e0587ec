// The part of the classic compiler's API that has stayed the same from version 3 to 6.
import type { Compiler } from "./compilers.js";

export interface SyntaxNode {
  readonly kind: number;
  readonly name?: SyntaxNode;
  readonly decorators?: readonly SyntaxNode[];
  readonly modifiers?: readonly SyntaxNode[];
}

export interface SourceFile extends SyntaxNode {
  readonly fileName: string;
  readonly text: string;
  readonly isDeclarationFile: boolean;
  getLineAndCharacterOfPosition(position: number): { line: number; character: number };
}

export interface Diagnostic {
  readonly code: number;
  readonly messageText: unknown;
  readonly file?: SourceFile;
  readonly start?: number;
}

export interface Program {
  getSourceFile(file: string): SourceFile | undefined;
  getSourceFiles(): readonly SourceFile[];
  getSyntacticDiagnostics(file?: SourceFile): readonly Diagnostic[];
  getSemanticDiagnostics(file: SourceFile): readonly Diagnostic[];
  emit(file: SourceFile, write: (name: string, text: string) => void): unknown;
}

export interface ResolvedModule {
  readonly resolvedFileName: string;
  readonly extension: string;
}

export interface CompilerHost {
  readFile: (file: string) => string | undefined;
  getSourceFile: (file: string, ...rest: unknown[]) => SourceFile | undefined;
  resolveModuleNames?: (names: string[], importer: string) => (ResolvedModule | undefined)[];
}

export interface ClassicApi {
  readonly SyntaxKind: Readonly<Record<"PrivateIdentifier" | "PropertyDeclaration" | "StaticKeyword", number>>;
  readonly ScriptTarget: { readonly Latest: number };
  convertCompilerOptionsFromJson(json: unknown, basePath: string): { options: object; errors: readonly Diagnostic[] };
  flattenDiagnosticMessageText(text: unknown, newLine: string): string;
  createSourceFile(file: string, text: string, target: number): SourceFile;
  forEachChild<T>(node: SyntaxNode, visit: (child: SyntaxNode) => T): T | undefined;
  createCompilerHost(options: object): CompilerHost;
  createProgram(rootNames: readonly string[], options: object, host?: CompilerHost): Program;
  resolveModuleName(
    name: string,
    importer: string,
    options: object,
    host: CompilerHost,
  ): { resolvedModule?: ResolvedModule };
  transpileModule(
    text: string,
    request: { fileName: string; compilerOptions: object; reportDiagnostics: boolean },
  ): { outputText: string; sourceMapText?: string; diagnostics?: readonly Diagnostic[] };
}

export function loadClassic({ path }: Pick<Compiler, "path">): ClassicApi {
  return require(path) as ClassicApi;
}
