import { changeSecretsProvider, decodePassphrase } from "@purlin/automation";
import { UserError } from "../error-codes.js";
import { lockTimeoutFlag } from "../kit/duration.js";
import { defineCommand, flag, stackFlag, type Context } from "../kit/index.js";
import { stackFor } from "../kit/workspace.js";

async function pipedPassphrase(context: Context, allowEmpty: boolean): Promise<string | undefined> {
  const bytes = context.stdinIsTerminal ? undefined : await context.readStdin();
  if (!bytes?.length) return undefined;
  const passphrase = decodePassphrase(bytes, "standard input");
  // A blank line is what `echo "$UNSET"` gives.
  if (passphrase === "" && !allowEmpty) {
    throw new UserError("The new passphrase on standard input is blank, so the key was not changed.", {
      code: "cli/bad-arguments",
      fix: "Check what is piped in. For an empty passphrase, which protects nothing, pass --allow-empty-passphrase.",
    });
  }
  // Scripts often answer twice, as a person would at the two prompts.
  return /^(.+)\r?\n\1$/.exec(passphrase)?.[1] ?? passphrase;
}

export const command = defineCommand({
  description:
    "PROVIDER is passphrase, service, or a URL that starts with awskms://, azurekeyvault://, gcpkms:// or hashivault://. " +
    "A new passphrase is asked for, or is read from standard input as it would be from a passphrase file.",
  args: "PROVIDER",
  flags: {
    stack: stackFlag,
    lockTimeout: lockTimeoutFlag,
    allowEmptyPassphrase: flag.boolean("Take a blank line on standard input for the empty passphrase"),
  },
  examples: [
    "purlin stack change-secrets-provider passphrase",
    "purlin stack change-secrets-provider 'awskms://alias/state?region=eu-west-1'",
  ],
  async run({ args, flags }, context) {
    const session = await stackFor(context, flags);
    const { left } = await changeSecretsProvider(session, args[0]!, {
      lockTimeoutMs: flags.lockTimeout,
      newPassphrase: () => pipedPassphrase(context, flags.allowEmptyPassphrase),
    });
    context.print(`The stack ${session.ref.name} is under the new key. Commit the stack's file.`);
    if (left.length === 0) return;
    context.print("These copies were left as they are, because they are damaged or under a key that did not open:");
    for (const address of left) context.print(`  ${address}`);
    context.print("Remove them, or set PURLIN_PREVIOUS_PASSPHRASE to their passphrase and run this again.");
  },
});
