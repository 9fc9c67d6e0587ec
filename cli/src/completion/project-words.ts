// Words from the project and its stacks. None of them needs a key.
import { resolve } from "node:path";
import { configKeysOf, resourceNamesOf, type StackSession } from "@purlin/automation";
import type { Context } from "../kit/context.js";
import { stackFor, workspaceFor } from "../kit/workspace.js";
import type { Candidate } from "./candidates.js";

/** The value that the line so far gives a flag. */
function valueOf(words: readonly string[], long: string, short?: string): string | undefined {
  const values = words.slice(0, -1).flatMap((word, index) => {
    if (word.startsWith(`${long}=`)) return [word.slice(long.length + 1)];
    return (word === long || word === short) && index + 2 < words.length ? [words[index + 1]!] : [];
  });
  return values.at(-1);
}

function inFolderOf(words: readonly string[], context: Context): Context {
  return { ...context, cwd: resolve(context.cwd, valueOf(words, "--cwd", "-C") ?? ".") };
}

function stackOf(words: readonly string[], context: Context): Promise<StackSession> {
  const flags = { stack: valueOf(words, "--stack", "-s"), configFile: valueOf(words, "--config-file") };
  return stackFor(inFolderOf(words, context), flags);
}

export async function stackNames(words: readonly string[], context: Context): Promise<Candidate[]> {
  const workspace = workspaceFor(inFolderOf(words, context));
  const stacks = await (await workspace.backend()).listStacks({ project: workspace.findProject()?.name });
  return [...new Set(stacks.map(({ name }) => name))].map((name) => [name]);
}

export async function resourceNames(words: readonly string[], context: Context): Promise<Candidate[]> {
  return resourceNamesOf(await stackOf(words, context));
}

export async function configKeys(words: readonly string[], context: Context): Promise<Candidate[]> {
  return (await configKeysOf(await stackOf(words, context))).map((key) => [key]);
}
