// How stack files and checkpoints name a stack's key.

/** Names a stack's key without revealing it. This is `secrets_providers` in a checkpoint. */
export interface SecretsProvider {
  readonly type: string;
  readonly state?: Readonly<Record<string, unknown>>;
}
import { type Env } from "@purlin/support";
import { UserError } from "./error-codes.js";

export function passphraseProvider(salt: string): SecretsProvider {
  return { type: "passphrase", state: { salt } };
}

export function cloudProvider(url: string, encryptedKey: string): SecretsProvider {
  return { type: "cloud", state: { url, encryptedkey: encryptedKey } };
}

/** The key that a service keeps for one of its stacks. */
export function serviceProvider(state: Record<"url" | "owner" | "project" | "stack", string>): SecretsProvider {
  return { type: "service", state };
}

export function isPassphraseUrl(url: string | undefined): url is undefined | "" | "default" | "passphrase" {
  return !url || url === "default" || url === "passphrase";
}

/** As in Pulumi, the variable takes the place of any key service, and never of a passphrase. */
export function overriddenUrl(url: string, env: Env): string {
  return isPassphraseUrl(url) ? url : env.PULUMI_CLOUD_SECRET_OVERRIDE || url;
}

/** Equal for two providers whose ciphertexts are interchangeable. */
export function keyIdentity(provider: SecretsProvider | undefined): string {
  if (provider?.type === "service") {
    const { url, owner, project, stack, encryptedkey } = provider.state ?? {};
    return JSON.stringify([provider.type, url, owner, project, stack, encryptedkey]);
  }
  return JSON.stringify([provider?.type, provider?.state?.salt ?? provider?.state?.encryptedkey]);
}

export function isSameKey(left: SecretsProvider | undefined, right: SecretsProvider | undefined): boolean {
  return keyIdentity(left) === keyIdentity(right);
}

type ProviderField = "salt" | "url" | "encryptedkey" | "owner" | "project" | "stack";

export function providerField(provider: SecretsProvider, name: ProviderField): string {
  const value = provider.state?.[name];
  if (typeof value === "string") return value;
  throw new UserError(`The stack's ${provider.type} secrets provider has no "${name}".`, { code: "secrets/damaged" });
}

/** `passphrase`, `service`, or the URL of the key. */
export function providerUrl(provider: SecretsProvider): string {
  return provider.type === "cloud" ? providerField(provider, "url") : provider.type;
}

/** Whether asking for `url` gives a key like this one. Key Vault's stored URL adds the version that wrapped the key. */
export function isMadeWith(provider: SecretsProvider, url: string): boolean {
  const stored = providerUrl(provider);
  return stored === url || stored.replace(/^(azurekeyvault:\/\/[^/]+\/keys\/[^/]+)\/[^/?]+/, "$1") === url;
}
