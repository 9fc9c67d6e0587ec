import { type LoadedCommand, resolveCommand } from "../dispatch/resolve.js";
import type { CommandEntry } from "../kit/command.js";
import type { Context } from "../kit/context.js";
import { type Flag, flagName } from "../kit/flags.js";

export type Candidate = readonly [word: string, description?: string];

function flagCalled(word: string | undefined, { flags }: LoadedCommand): [key: string, flag: Flag] | undefined {
  return Object.entries(flags).find(([key, { short }]) => word === `--${flagName(key)}` || word === `-${short}`);
}

const RESOURCE_FLAGS = ["target", "exclude", "replace", "targetReplace"];
const RESOURCE_COMMANDS = / state (get|delete|rename|move|protect|unprotect|taint|untaint)$/;
const CONFIG_COMMANDS = / config (get|set|rm|rm-all|cp)$/;

/** The project is looked at only for a word that needs it. */
async function fromProject(
  kind: keyof typeof import("./project-words.js"),
  words: readonly string[],
  context: Context,
): Promise<Candidate[]> {
  return (await import("./project-words.js"))[kind](words, { ...context, interactive: false });
}

async function allCandidates(root: CommandEntry, words: readonly string[], context: Context): Promise<Candidate[]> {
  const { loaded } = await resolveCommand(root, words.slice(0, -1));
  const [key, awaitingFlag] = flagCalled(words.at(-2), loaded) ?? [];
  if (key === "stack") return fromProject("stackNames", words, context);
  if (key && RESOURCE_FLAGS.includes(key)) return fromProject("resourceNames", words, context);
  if (key === "config") return fromProject("configKeys", words, context);
  if (awaitingFlag && !awaitingFlag.isSwitch) return (awaitingFlag.choices ?? []).map((choice) => [choice]);
  if (words.at(-1)?.startsWith("-")) {
    const visible = Object.entries(loaded.flags).filter(([, { hidden }]) => !hidden);
    return visible.map(([name, { help }]) => [`--${flagName(name)}`, help]);
  }
  if (/ stack (select|rm)$/.test(loaded.commandLine)) return fromProject("stackNames", words, context);
  if (RESOURCE_COMMANDS.test(loaded.commandLine)) return fromProject("resourceNames", words, context);
  if (CONFIG_COMMANDS.test(loaded.commandLine)) return fromProject("configKeys", words, context);
  return loaded.subcommands.filter(({ hidden }) => !hidden).map(({ name, summary }) => [name, summary]);
}

/** What the last of `words`, which may be empty, could become. */
export async function candidatesFor(
  root: CommandEntry,
  words: readonly string[],
  context: Context,
): Promise<Candidate[]> {
  // A mistake earlier in the line is for the command itself to report.
  const candidates = await allCandidates(root, words, context).catch(() => []);
  return candidates.filter(([word]) => word.startsWith(words.at(-1) ?? ""));
}
