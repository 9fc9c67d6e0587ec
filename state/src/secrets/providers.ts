import { UserError } from "@purlin/support";
import type { SecretsProvider } from "./model.js";

export function passphraseProvider(salt: string): SecretsProvider {
  return { type: "passphrase", state: { salt } };
}

export function cloudProvider(url: string, encryptedKey: string): SecretsProvider {
  return { type: "cloud", state: { url, encryptedkey: encryptedKey } };
}

export function isPassphraseUrl(url: string | undefined): url is undefined | "" | "default" | "passphrase" {
  return !url || url === "default" || url === "passphrase";
}

/** Equal for two providers whose ciphertexts are interchangeable. */
export function keyIdentity(provider: SecretsProvider | undefined): string {
  return JSON.stringify([provider?.type, provider?.state?.salt ?? provider?.state?.encryptedkey]);
}

export function providerField(provider: SecretsProvider, name: "salt" | "url" | "encryptedkey"): string {
  const value = provider.state?.[name];
  if (typeof value === "string") return value;
  throw new UserError(`The stack's ${provider.type} secrets provider has no "${name}".`, { code: "secrets/damaged" });
}

/** `passphrase`, or the URL of the key. */
export function providerUrl(provider: SecretsProvider): string {
  return provider.type === "cloud" ? providerField(provider, "url") : provider.type;
}
