import { changeSecretsProvider, decodePassphrase } from "@purlin/automation";
import { lockTimeoutFlag } from "../kit/duration.js";
import { defineCommand, stackFlag, type Context } from "../kit/index.js";
import { stackFor } from "../kit/workspace.js";

async function pipedPassphrase(context: Context): Promise<string | undefined> {
  const bytes = context.stdinIsTerminal ? undefined : await context.readStdin();
  // No input at all is a mistake. An empty line is the empty passphrase, as in Pulumi.
  if (!bytes?.length) return undefined;
  const passphrase = decodePassphrase(bytes, "standard input");
  // Scripts often answer twice, as a person would at the two prompts.
  return /^(.+)\r?\n\1$/.exec(passphrase)?.[1] ?? passphrase;
}

export const command = defineCommand({
  description:
    "PROVIDER is passphrase, or a URL that starts with awskms://, azurekeyvault://, gcpkms:// or hashivault://. " +
    "A new passphrase is asked for, or is read from standard input as it would be from a passphrase file.",
  args: "PROVIDER",
  flags: { stack: stackFlag, lockTimeout: lockTimeoutFlag },
  examples: [
    "purlin stack change-secrets-provider passphrase",
    "purlin stack change-secrets-provider 'awskms://alias/state?region=eu-west-1'",
  ],
  async run({ args, flags }, context) {
    const session = await stackFor(context, flags);
    const { left } = await changeSecretsProvider(session, args[0]!, {
      lockTimeoutMs: flags.lockTimeout,
      newPassphrase: () => pipedPassphrase(context),
    });
    context.print(`The stack ${session.ref.name} is under the new key. Commit the stack's file.`);
    if (left.length === 0) return;
    context.print("These copies were left as they are, because they are damaged or under a key that did not open:");
    for (const address of left) context.print(`  ${address}`);
    context.print("Remove them, or set PURLIN_PREVIOUS_PASSPHRASE to their passphrase and run this again.");
  },
});
