import { removeStack, warningAboutReaders } from "@purlin/automation";
import { defineCommand, flag, stackFlag, yesFlag } from "../../kit/index.js";
import { stackFor } from "../../kit/workspace.js";
import { stackNameOf } from "./name.js";

export const command = defineCommand({
  args: "[NAME]",
  flags: {
    stack: stackFlag,
    yes: yesFlag,
    force: flag.boolean("Remove it even if it has resources, which are left running", { short: "f" }),
    preserveConfig: flag.boolean("Keep its Pulumi.<stack>.yaml"),
    removeBackups: flag.boolean("Remove its backups too"),
  },
  examples: ["purlin stack rm dev --yes"],
  async run({ args, flags }, context) {
    const session = await stackFor(context, { stack: stackNameOf(args, flags.stack) });
    const { name } = session.ref;
    const warning = await warningAboutReaders(session);
    if (warning) context.warn(warning);
    await context.confirm(`Remove the stack '${name}' for good?`, { yes: flags.yes, typed: name });
    await removeStack(session, flags);
    context.print(`Removed stack '${name}'`);
  },
});
