import { copyConfig } from "@purlin/automation";
import { UserError } from "../../error-codes.js";
import { defineCommand, flag } from "../../kit/index.js";
import { stackFor } from "../../kit/workspace.js";
import { configFlags, pathFlag } from "./flags.js";

export const command = defineCommand({
  description: "With no KEY, it copies every value. Secrets are encrypted again with the destination's key.",
  args: "[KEY]",
  flags: { ...configFlags, path: pathFlag, dest: flag.string("The stack to copy to", { short: "d", value: "NAME" }) },
  examples: ["purlin config cp --dest prod", "purlin config cp aws:region --stack dev --dest prod"],
  async run({ args: [key], flags }, context) {
    if (!flags.dest)
      throw new UserError("No destination is named.", { code: "cli/bad-arguments", fix: "Pass --dest." });
    const source = await stackFor(context, flags);
    await copyConfig(source, await source.workspace.openStack(flags.dest), { key, path: flags.path });
  },
});
