import { deleteResources } from "@purlin/automation";
import { defineCommand, flag, stackFlag, yesFlag } from "../../kit/index.js";
import { EXAMPLE_URN, runEdit, urnsOrAll } from "./run-edit.js";

export const command = defineCommand({
  description: "The resources themselves are left as they are.",
  args: "[URN...]",
  flags: {
    stack: stackFlag,
    yes: yesFlag,
    all: flag.boolean("Every resource of the stack"),
    force: flag.boolean("Forget protected resources too"),
    targetDependents: flag.boolean("Forget what depends on them too"),
    id: flag.string("The entry to forget, where several have one URN", { value: "ID" }),
  },
  examples: [`purlin state delete ${EXAMPLE_URN}`],
  async run({ args, flags }, context) {
    const options = { ...flags, urns: urnsOrAll(args, flags.all) };
    await runEdit(context, flags, {
      verb: "delete",
      apply: (snapshot, show) => deleteResources(snapshot, options, show),
    });
  },
});
