import { migrateStack } from "@purlin/automation/migration";
import { lockTimeoutFlag } from "../../kit/duration.js";
import { requiredFlag } from "../../kit/flags.js";
import { defineCommand, flag, stackFlag, yesFlag } from "../../kit/index.js";
import { stackFor } from "../../kit/workspace.js";

export const command = defineCommand({
  description:
    "Config, secrets, tags and history go along, and no resource is touched. The old copy stays, marked so that " +
    "nothing updates it. If the command is interrupted, run it again.",
  flags: {
    stack: stackFlag,
    to: flag.string("The backend to move to", { value: "URL" }),
    organization: flag.string("The stack's organization there, instead of the default one", { value: "NAME" }),
    secretsProvider: flag.string("What takes the place of a key that the old service keeps", { value: "URL" }),
    configFile: flag.string("Use this file instead of Pulumi.STACK.yaml", { value: "FILE" }),
    lockTimeout: lockTimeoutFlag,
    yes: { ...yesFlag, hidden: true },
  },
  examples: ["purlin stack migrate --to https://purlin.example.com", "purlin stack migrate --to s3://team-state"],
  async run({ flags }, context) {
    const to = requiredFlag(flags.to, "to");
    const session = await stackFor(context, flags);
    const { backend, stack, hasNewKey } = await migrateStack(session, {
      ...flags,
      to,
      lockTimeoutMs: flags.lockTimeout,
    });
    context.print(`The stack ${session.ref.name} is now ${stack} in ${backend}.`);
    if (hasNewKey) context.print("Its secrets are under a new key. Commit the stack's file.");
    context.print("To work on it, run `purlin login` with that URL, or set PULUMI_BACKEND_URL or backend.url.");
  },
});
