import { initStack } from "@purlin/automation";
import { defineCommand, flag, stackFlag } from "../../kit/index.js";
import { workspaceFor } from "../../kit/workspace.js";
import { stackNameOf } from "./name.js";

export const command = defineCommand({
  args: "[NAME]",
  flags: {
    stack: { ...stackFlag, hidden: true },
    secretsProvider: flag.string("What holds the stack's key: passphrase, service, or the URL of a key service", {
      value: "URL",
    }),
    copyConfigFrom: flag.string("Start with the config of this stack", { value: "NAME" }),
    noSelect: flag.boolean("Do not select the new stack"),
    teams: flag.refused("Give a group a role with `purlin team grant add`.", { value: "TEAM" }),
  },
  examples: ["purlin stack init dev", "purlin stack init prod --secrets-provider awskms://alias/prod"],
  async run({ args, flags }, context) {
    const workspace = workspaceFor(context);
    const otherwise = "Pass the name, as in `purlin stack init dev`.";
    const name = stackNameOf(args, flags.stack) ?? (await context.prompt("Stack name", { default: "dev", otherwise }));
    const original = flags.copyConfigFrom ? await workspace.openStack(flags.copyConfigFrom) : undefined;
    const session = await initStack(workspace, name, {
      secretsProvider: flags.secretsProvider,
      select: !flags.noSelect,
      copyConfigFrom: original,
    });
    context.print(`Created stack '${session.ref.name}'`);
  },
});
