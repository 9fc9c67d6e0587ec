// What a shell can complete for a stack.
import { urnName, urnType } from "@purlin/protocol/urn";
import type { StackSession } from "../workspace/index.js";

/** Each resource's name and type. One whose name is not its own alone is given by its URN. */
export async function resourceNamesOf(session: StackSession): Promise<[word: string, type: string][]> {
  const urns = [...new Set((await session.read()).sealed().resources.map(({ urn }) => urn))];
  const counts = new Map<string, number>();
  for (const name of urns.map(urnName)) counts.set(name, (counts.get(name) ?? 0) + 1);
  // A line break or a tab would split the word on its way to the shell.
  const typable = urns.filter((urn) => !/\p{Cc}/u.test(urn));
  return typable.map((urn) => [counts.get(urnName(urn)) === 1 ? urnName(urn) : urn, urnType(urn)]);
}

/** Those that the stack sets and those that the project declares, the project's own without its name. */
export async function configKeysOf(session: StackSession): Promise<string[]> {
  const { project } = session;
  const keys = [...(await session.openFile()).config.keys(), ...project.config.keys()];
  const prefix = `${project.name}:`;
  return [...new Set(keys.map((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : key)))].sort();
}
