import type { Context } from "./context.js";
import type { Flags, FlagValues } from "./flags.js";

export interface Invocation<F extends Flags> {
  /** Their count has been checked against the command's `args`. */
  readonly args: readonly string[];
  readonly flags: FlagValues<F>;
  /** The table of all commands. */
  readonly root: CommandEntry;
}

export interface Command<F extends Flags = Flags> {
  /** Follows the summary in help. */
  readonly description?: string;
  /** The arguments as help shows them, such as `KEY [VALUE]` or `URN...`. Brackets mean optional. */
  readonly args?: string;
  /** All that it takes besides the global flags. A subcommand inherits none from its parent. */
  readonly flags?: F;
  /** Whole command lines, each starting with `purlin`. A test parses them all. */
  readonly examples: readonly [string, ...string[]];
  readonly subcommands?: readonly CommandEntry[];
  /** Subcommands that Pulumi has and Purlin lacks, each with what to do instead. */
  readonly absent?: Readonly<Record<string, string>>;
  /** Throw a `UserError` to fail, or return an exit code after printing why. Without `run`, a group prints its help. */
  run?(invocation: Invocation<F>, context: Context): Promise<number | void> | number | void;
}

export interface CommandEntry {
  readonly name: string;
  readonly aliases?: readonly string[];
  /** Other tools' words for it. They do not run it, but get it as a suggestion. */
  readonly suggestFor?: readonly string[];
  /** One line for lists of commands, with no full stop. */
  readonly summary: string;
  readonly hidden?: boolean;
  /** The command, or a function that imports a file which exports it as `command`. */
  readonly command: Command | (() => Promise<{ readonly command: Command }>);
  /** Subcommands besides those that the command declares. */
  readonly subcommands?: readonly CommandEntry[];
}

/** Gives `run` the types of the flags. */
export function defineCommand<F extends Flags = Record<never, never>>(command: Command<F>): Command {
  return command;
}
