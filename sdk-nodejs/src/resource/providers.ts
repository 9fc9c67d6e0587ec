import type { ComponentResourceOptions } from "./options.js";
import type { ProviderResource } from "./resource.js";

export function packageOfToken(token: string): string | undefined {
  const parts = token.split(":");
  return parts.length === 3 ? parts[0] : undefined;
}

/** Keyed by each provider's own package, whatever key the user gave it. The last of a package wins. */
export function providersByPackage(providers: ComponentResourceOptions["providers"]): Record<string, ProviderResource> {
  const given = Object.values(providers ?? {}).filter((provider) => provider !== undefined);
  return Object.fromEntries(given.map((provider) => [provider.getPackage(), provider]));
}

/** What the options `providers` and `provider` hand down. */
export function providersForChildren({ provider, providers }: ComponentResourceOptions): ProviderResource[] {
  return [...Object.values(providers ?? {}), ...(provider ? [provider] : [])];
}
