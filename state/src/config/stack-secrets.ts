import { UserError } from "@purlin/support";
import type { Keyring, SecretsManager, SecretsProvider } from "../secrets/model.js";
import { isPassphraseUrl, providerUrl } from "../secrets/providers.js";
import type { StackFile } from "./stack-file.js";
import { holdsSecret } from "./values.js";

export interface StackSecretsOptions {
  readonly file: StackFile;
  readonly state?: { readonly secretsProvider: SecretsProvider | undefined };
  readonly keyring: Keyring;
  /** The provider that `stack init` was asked for. */
  readonly url?: string;
}

function isAsked(provider: SecretsProvider, url: string | undefined): boolean {
  return !url || url === "default" || providerUrl(provider) === url;
}

/** The stack file's key, or else the state's. A stack with neither gets a new one, saved in its file. */
export async function stackSecrets({ file, state, keyring, url }: StackSecretsOptions): Promise<SecretsManager> {
  const wanted = url === undefined || url === "default" ? file.secretsProviderUrl : url;
  const existing = file.secretsProvider ?? state?.secretsProvider;
  if (existing && isAsked(existing, wanted)) return keyring.open(existing);
  const [secretKey] = [...file.config].find(([, value]) => holdsSecret(value)) ?? [];
  if (secretKey !== undefined) {
    const problem = existing ? `is encrypted by ${providerUrl(existing)}` : "is encrypted, but the file names no key";
    throw new UserError(`${secretKey} ${problem}.`, {
      code: "secrets/other-key",
      at: file.locate(secretKey),
      fix: existing
        ? "Keep that provider for now, and then move with `purlin stack change-secrets-provider`."
        : "Restore `encryptionsalt` or `encryptedkey` from version control, or remove the value and set it again.",
    });
  }
  const secrets = await keyring.create(isPassphraseUrl(wanted) ? undefined : wanted);
  file.setSecretsProvider(secrets.provider);
  await file.save();
  return secrets;
}
