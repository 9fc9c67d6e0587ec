import { refreshConfig } from "@purlin/automation";
import { defineCommand, flag } from "../../kit/index.js";
import { stackFor } from "../../kit/workspace.js";
import { configFlags } from "./flags.js";

export const command = defineCommand({
  flags: { ...configFlags, force: flag.boolean("Keep no backup of the stack's file", { short: "f" }) },
  examples: ["purlin config refresh"],
  async run({ flags }, context) {
    const session = await stackFor(context, flags);
    const backup = await refreshConfig(session, { force: flags.force });
    context.print(`The config of stack ${session.ref.name} is that of its last update.`);
    if (backup) context.print(`The file before is kept at ${backup}.`);
  },
});
