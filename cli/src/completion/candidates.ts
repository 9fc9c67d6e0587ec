import { type LoadedCommand, resolveCommand } from "../dispatch/resolve.js";
import type { CommandEntry } from "../kit/command.js";
import type { Context } from "../kit/context.js";
import { type Flag, flagName } from "../kit/flags.js";

export type Candidate = readonly [word: string, description?: string];

function flagCalled(word: string | undefined, { flags }: LoadedCommand): [key: string, flag: Flag] | undefined {
  return Object.entries(flags).find(([key, { short }]) => word === `--${flagName(key)}` || word === `-${short}`);
}

async function stackNames(context: Context): Promise<Candidate[]> {
  const workspace = (await import("../kit/workspace.js")).workspaceFor({ ...context, interactive: false });
  const stacks = await (await workspace.backend()).listStacks({ project: workspace.project.name });
  return stacks.map(({ name }) => [name]);
}

async function allCandidates(root: CommandEntry, words: readonly string[], context: Context): Promise<Candidate[]> {
  const { loaded } = await resolveCommand(root, words.slice(0, -1));
  const [key, awaitingFlag] = flagCalled(words.at(-2), loaded) ?? [];
  if (key === "stack") return stackNames(context);
  if (awaitingFlag && !awaitingFlag.isSwitch) return (awaitingFlag.choices ?? []).map((choice) => [choice]);
  if (words.at(-1)?.startsWith("-")) {
    const visible = Object.entries(loaded.flags).filter(([, { hidden }]) => !hidden);
    return visible.map(([name, { help }]) => [`--${flagName(name)}`, help]);
  }
  if (/ stack (select|rm)$/.test(loaded.commandLine)) return stackNames(context);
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
