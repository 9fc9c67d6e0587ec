export interface TypeDiagnostic {
  readonly code: number;
  readonly message: string;
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
}

export interface CompilerReport {
  readonly diagnostics: readonly TypeDiagnostic[];
  /** Every file that the compiler read. */
  readonly files: readonly string[];
  /** The compiler is too old for the syntax of some declaration file. */
  readonly isOutdated?: boolean;
}
