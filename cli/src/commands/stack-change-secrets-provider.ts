import { changeSecretsProvider } from "@purlin/automation/recovery/change-key";
import { lockTimeoutFlag } from "../kit/duration.js";
import { defineCommand, stackFlag, type Context } from "../kit/index.js";
import { stackFor } from "../kit/workspace.js";

async function pipedPassphrase(context: Context): Promise<string | undefined> {
  const text = context.stdinIsTerminal ? "" : (await context.readStdin()).toString();
  // No input at all is a mistake. An empty line is the empty passphrase, as in Pulumi.
  return text === "" ? undefined : text.split("\n")[0]!.trim();
}

export const command = defineCommand({
  description:
    "PROVIDER is passphrase, or a URL that starts with awskms://, azurekeyvault://, gcpkms:// or hashivault://. " +
    "A new passphrase is asked for, or is the first line of standard input.",
  args: "PROVIDER",
  flags: { stack: stackFlag, lockTimeout: lockTimeoutFlag },
  examples: [
    "purlin stack change-secrets-provider passphrase",
    "purlin stack change-secrets-provider 'awskms://alias/state?region=eu-west-1'",
  ],
  async run({ args, flags }, context) {
    const session = await stackFor(context, flags);
    await changeSecretsProvider(session, args[0]!, {
      lockTimeoutMs: flags.lockTimeout,
      newPassphrase: () => pipedPassphrase(context),
    });
    context.print(`The config and state of stack ${session.ref.name} are under the new key. Commit the stack's file.`);
    context.print("Its history and backups stay under the old key.");
  },
});
