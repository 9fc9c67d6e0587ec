import { renameResource } from "@purlin/automation";
import { defineCommand, stackFlag, yesFlag } from "../../kit/index.js";
import { EXAMPLE_URN, runEdit } from "./run-edit.js";

export const command = defineCommand({
  description: "Change the name in the program too. An `aliases` option does both without this command.",
  args: "URN NEW_NAME",
  flags: { stack: stackFlag, yes: yesFlag },
  examples: [`purlin state rename ${EXAMPLE_URN} readme`],
  async run({ args: [urn = "", name = ""], flags }, context) {
    await runEdit(context, flags, {
      verb: "rename",
      decrypt: true,
      apply: (snapshot) => renameResource(snapshot, urn, name),
    });
  },
});
