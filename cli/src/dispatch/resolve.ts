import { closest } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { Command, CommandEntry } from "../kit/command.js";
import { flagName, type Flags } from "../kit/flags.js";
import { globalFlags } from "./global-flags.js";
import { tokenize } from "./parse.js";

export interface LoadedCommand {
  /** Such as `purlin stack output`. */
  readonly commandLine: string;
  readonly entry: CommandEntry;
  readonly command: Command;
  readonly subcommands: readonly CommandEntry[];
  /** Its own flags and the global ones. */
  readonly flags: typeof globalFlags & Flags;
}

export async function loadCommand(entry: CommandEntry, parent?: LoadedCommand): Promise<LoadedCommand> {
  const command = typeof entry.command === "function" ? (await entry.command()).command : entry.command;
  return {
    commandLine: parent ? `${parent.commandLine} ${entry.name}` : entry.name,
    entry,
    command,
    subcommands: [...(command.subcommands ?? []), ...(entry.subcommands ?? [])],
    // Its own come first as well, so that they win a short name that a global flag has too.
    flags: { ...command.flags, ...globalFlags, ...command.flags },
  };
}

function unknownCommand(
  word: string,
  { commandLine, command: { absent = {} }, subcommands }: LoadedCommand,
): UserError {
  if (Object.hasOwn(absent, word)) {
    return new UserError(`Purlin has no \`${word}\` command.`, { code: "cli/unsupported-command", fix: absent[word] });
  }
  const synonym = subcommands.find(({ suggestFor }) => suggestFor?.includes(word))?.name;
  const names = subcommands.filter((entry) => !entry.hidden).flatMap((entry) => [entry.name, ...(entry.aliases ?? [])]);
  const guess = synonym ?? closest(word, names) ?? names.find((name) => word.length > 1 && name.startsWith(word));
  return new UserError(`\`${commandLine}\` has no command "${word}".`, {
    code: "cli/unknown-command",
    fix: guess ? `Did you mean \`${commandLine} ${guess}\`?` : `\`${commandLine} --help\` lists its commands.`,
  });
}

function findSubcommand(current: LoadedCommand, argv: readonly string[]): [CommandEntry, number] | undefined {
  const knownFlags = new Set(Object.keys(current.flags).map(flagName));
  let mayBeFlagValue = false;
  for (const token of tokenize(argv, current.flags)) {
    if (token.kind === "option-terminator") break;
    if (token.kind === "positional") {
      const entry = current.subcommands.find(({ name, aliases }) => [name, ...(aliases ?? [])].includes(token.value));
      if (entry) return [entry, token.index];
      if (!mayBeFlagValue && current.command.args) break;
      if (!mayBeFlagValue) throw unknownCommand(token.value, current);
    }
    // A subcommand's flag may come before its name, as in `purlin -s dev up`.
    mayBeFlagValue = token.kind === "option" && !knownFlags.has(token.name) && token.value === undefined;
  }
  return undefined;
}

/** Walks down the commands that `argv` names, loading only those. `rest` is `argv` without their names. */
export async function resolveCommand(
  root: CommandEntry,
  argv: readonly string[],
): Promise<{ loaded: LoadedCommand; rest: readonly string[] }> {
  let loaded = await loadCommand(root);
  let rest = argv;
  while (loaded.subcommands.length > 0) {
    const found = findSubcommand(loaded, rest);
    if (!found) break;
    const [entry, index] = found;
    loaded = await loadCommand(entry, loaded);
    rest = rest.toSpliced(index, 1);
  }
  return { loaded, rest };
}
