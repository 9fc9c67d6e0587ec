import { listStacks, type StackSummary } from "@purlin/automation";
import { defineCommand, flag, jsonFlag } from "../../kit/index.js";
import { workspaceFor } from "../../kit/workspace.js";

function row({ name, current, lastUpdate, updateInProgress, resourceCount }: StackSummary): string[] {
  const time = lastUpdate ? `${lastUpdate.slice(0, 16).replace("T", " ")} UTC` : "n/a";
  return [current ? `${name}*` : name, updateInProgress ? "in progress" : time, String(resourceCount ?? "n/a")];
}

export const command = defineCommand({
  flags: {
    json: jsonFlag,
    all: flag.boolean("List the stacks of every project", { short: "a" }),
    project: flag.string("List the stacks of this project", { short: "p", value: "NAME" }),
    organization: flag.string("List the stacks of this organization", { short: "o", value: "NAME" }),
    tag: flag.string("List only stacks with this tag", { short: "t", value: "NAME[=VALUE]" }),
  },
  examples: ["purlin stack ls", "purlin stack ls --all --json"],
  async run({ flags }, context) {
    const stacks = await listStacks(workspaceFor(context), { ...flags, qualified: context.fullyQualifyStackNames });
    if (flags.json) context.printJson(stacks);
    else context.printTable(["NAME", "LAST UPDATE", "RESOURCE COUNT"], stacks.map(row));
  },
});
