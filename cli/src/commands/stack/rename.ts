import { renameStack, warningAboutReaders } from "@purlin/automation";
import { defineCommand, stackFlag } from "../../kit/index.js";
import { stackFor } from "../../kit/workspace.js";

export const command = defineCommand({
  description: "A program that puts the stack's name into resources will want to change them at the next update.",
  args: "NEW_NAME",
  flags: { stack: stackFlag },
  examples: ["purlin stack rename staging", "purlin stack rename organization/shop/prod"],
  async run({ args: [newName = ""], flags }, context) {
    const session = await stackFor(context, flags);
    const warning = await warningAboutReaders(session);
    const { ref } = await renameStack(session, newName);
    context.print(`Renamed ${session.ref.name} to ${ref.project === session.ref.project ? ref.name : ref.fullName}`);
    if (warning) context.warn(warning);
  },
});
