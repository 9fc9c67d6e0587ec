// What the subcommands of `team` have in common.
import { ROLES, Team } from "@purlin/automation/team";
import { defineCommand, flag, jsonFlag, printableLine, type CommandEntry, type Context } from "../../kit/index.js";
import { workspaceFor } from "../../kit/workspace.js";

export const roleFlag = flag.choice(ROLES, "What the holder may do");
export const stacksFlag = flag.string("Only the stacks that match this glob over ORG/PROJECT/STACK", {
  value: "PATTERN",
});

export function teamFor(context: Context): Team {
  return new Team((work) => work(workspaceFor(context)));
}

/** As `NAME=VALUE`, with spaces between. */
export function pairsText(pairs: object): string {
  const textOf = (value: unknown): string =>
    typeof value === "string" && /^\S+$/.test(value) ? value : JSON.stringify(value);
  return Object.entries(pairs)
    .map(([name, value]) => `${name}=${textOf(value)}`)
    .join(" ");
}

/** `columns` has the text of each cell, by its heading. */
export function listEntry<Item>(
  noun: string,
  plural: string,
  fetch: (team: Team) => Promise<readonly Item[]>,
  columns: Readonly<Record<string, (item: Item) => string>>,
): CommandEntry {
  const command = defineCommand({
    flags: { json: jsonFlag },
    examples: [`purlin team ${noun} ls`],
    async run({ flags }, context) {
      const items = await fetch(teamFor(context));
      const rowOf = (item: Item): string[] => Object.values(columns).map((cell) => cell(item));
      if (flags.json) context.printJson(items);
      else context.printTable(Object.keys(columns), items.map(rowOf));
    },
  });
  return { name: "ls", aliases: ["list"], summary: `List the ${plural}`, command };
}

export function removeEntry(
  noun: string,
  key: "ID" | "NAME",
  remove: (team: Team, key: string) => Promise<void>,
): CommandEntry {
  const command = defineCommand({
    args: key,
    examples: [`purlin team ${noun} rm ${key}`],
    async run({ args: [given = ""] }, context) {
      await remove(teamFor(context), given);
      context.print(`Removed the ${noun} ${printableLine(given)}.`);
    },
  });
  return { name: "rm", aliases: ["remove", "delete"], summary: `Remove a ${noun}`, command };
}
