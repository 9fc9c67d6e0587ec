export type CompilerOptions = Readonly<Record<string, unknown>>;

/** The files whose types the compiler gets to see while it emits one of them. */
export interface TypeContext {
  readonly files: readonly string[];
  readonly withPackages: boolean;
  /** Where each specifier of a file leads among `files`. */
  importsOf(file: string): ReadonlyMap<string, string>;
  textOf(file: string): string | undefined;
}

export interface EmitRequest {
  readonly file: string;
  readonly source: string;
  readonly options: CompilerOptions;
  /** Absent for a file that compiles alike whatever other files say. */
  readonly context?: TypeContext;
}

export interface Emitted {
  readonly code: string;
  /** Absent for JavaScript that runs as it is written. */
  readonly map?: string;
}

/** Lines and columns count from 1. */
export interface SyntaxProblem {
  readonly problem: string;
  readonly line?: number;
  readonly column?: number;
}

export type Emitter = (request: EmitRequest) => Emitted | SyntaxProblem;

/** A name that one of a module's `requests` exports. Without a name it is the whole namespace. */
export interface ImportedName {
  readonly request: number;
  readonly name?: string;
}

/** What an ES module's import and export statements said. */
export interface Linkage {
  readonly requests: readonly string[];
  readonly imports: readonly (ImportedName & { readonly local: string })[];
  /** The module's own variables that it exports. */
  readonly variables: readonly { readonly isConstant: boolean; readonly exportedAs: readonly string[] }[];
  readonly reexports: readonly (ImportedName & { readonly exportedAs: string })[];
  /** The requests of `export *`. */
  readonly stars: readonly number[];
}

/** The code gives a function that takes the module's scope and gives its body, as a generator function. */
export interface Compiled extends Emitted {
  readonly hasTopLevelAwait: boolean;
  /** The specifiers of the import statements that are left once types are gone. */
  readonly imports: readonly string[];
  /** Absent for CommonJS. */
  readonly linkage?: Linkage;
}
