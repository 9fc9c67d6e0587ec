import { markResources } from "@purlin/automation";
import { defineCommand, flag, stackFlag, yesFlag, type Command } from "../../kit/index.js";
import { EXAMPLE_URN, runEdit, urnsOrAll } from "./run-edit.js";

export function markCommand(mark: "protect" | "taint", value: boolean): Command {
  const verb = value ? mark : `un${mark}`;
  return defineCommand({
    args: "[URN...]",
    flags: { stack: stackFlag, yes: yesFlag, all: flag.boolean("Every resource of the stack") },
    examples: [`purlin state ${verb} ${EXAMPLE_URN}`],
    async run({ args, flags }, context) {
      const urns = urnsOrAll(args, flags.all);
      await runEdit(context, flags, { verb, apply: (snapshot) => markResources(snapshot, urns, mark, value) });
    },
  });
}
