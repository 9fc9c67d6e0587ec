import type { Style } from "@purlin/display";
import type { Output } from "./output.js";

export interface ConfirmOptions {
  /** The value of `--yes`. */
  readonly yes: boolean;
  /** For what cannot be undone: the user must type this text, such as the stack's name. */
  readonly typed?: string;
}

export interface PromptOptions {
  /** What to pass instead, as a full sentence. It is the error's fix when there is no terminal. */
  readonly otherwise: string;
  readonly default?: string;
}

/** All that a command may know of its process. */
export interface Context {
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Absolute, with `--cwd` applied. Resolve the user's paths against it. */
  readonly cwd: string;
  /** Whether a person can answer: there is a terminal, and neither CI nor `--non-interactive`. */
  readonly interactive: boolean;
  readonly stdinIsTerminal: boolean;
  /** Whether we were started through a link named `pulumi`. */
  readonly invokedAsPulumi: boolean;
  readonly fullyQualifyStackNames: boolean;
  readonly disableIntegrityChecking: boolean;
  /** Whether `--verbose` asks for debug messages. */
  readonly verbose: boolean;
  /** Colours for standard output. */
  readonly style: Style;
  readonly stdout: Output;
  readonly stderr: Output;

  /** A line on standard output, exactly as given. Pass users' text through `printableText` unless it is the result. */
  print(line?: string): void;
  printJson(value: unknown): void;
  /** Aligned columns. Control characters in cells are escaped. */
  printTable(headings: readonly string[], rows: readonly (readonly string[])[]): void;
  /** A remark on standard error, so that it never mixes with a result. */
  notice(message: string): void;
  warn(message: string): void;

  /** Resolves when the user agrees. Throws when they decline, or when there is no terminal and no `--yes`. */
  confirm(question: string, options: ConfirmOptions): Promise<void>;
  prompt(question: string, options: PromptOptions): Promise<string>;
  /** Like `prompt`, but what is typed is not shown. */
  promptSecret(question: string, options: PromptOptions): Promise<string>;
  select<Choice extends string>(question: string, choices: readonly Choice[], options: PromptOptions): Promise<Choice>;
  /** With `megabytes`, more is refused without being read to its end. */
  readStdin(megabytes?: number): Promise<Buffer>;
}
