// Providers that come from a mirror or a registry.
import { formatAddress, parseAddress, type ProviderAddress } from "./address.js";
import type { Context } from "./cache-folder.js";
import { mirrorOrigin } from "./mirror.js";
import type { Origin } from "./origin.js";
import type { Pin } from "./pin.js";
import { Registry } from "./registry.js";
import { findStored, type Installed, type Pinned } from "./store.js";
import { newestFitting, noSuchVersion } from "./versions.js";

/** As in Terraform, a provider that a mirror has is never sought in a registry. */
async function originOf(context: Context, address: ProviderAddress): Promise<Origin> {
  const mirror = mirrorOrigin(context, address);
  return (await mirror.versions()).length > 0 ? mirror : new Registry(context, address);
}

async function chooseVersion(origin: Origin, source: string, constraint: string | undefined): Promise<string> {
  const versions = await origin.versions();
  const version = newestFitting(versions, constraint);
  if (version !== undefined) return version;
  throw noSuchVersion(origin instanceof Registry ? source : `The mirror of ${source}`, versions, constraint);
}

export async function fetchPinned(context: Context, pin: Pin): Promise<Installed> {
  const origin = await originOf(context, parseAddress(pin.source, context.env));
  await chooseVersion(origin, pin.source, pin.version);
  return origin.install(pin);
}

/** Installs the newest release that fits. One that is in `locked` must still match its checksums. */
export async function pinRelease(
  context: Context,
  address: ProviderAddress,
  constraint: string | undefined,
  locked: readonly Pin[],
): Promise<Pinned> {
  const source = formatAddress(address);
  const ofSource = locked.find((pin) => pin.source === source);
  const restore = async (pin: Pin): Promise<Pinned> => {
    return { pin, installed: (await findStored(context, pin)) ?? (await fetchPinned(context, pin)) };
  };
  if (ofSource && ofSource.version === constraint) return restore(ofSource);
  const origin = await originOf(context, address);
  const version = await chooseVersion(origin, source, constraint);
  if (ofSource?.version === version) return restore(ofSource);
  const offered: Pin = { name: address.type, version, source, hashes: await origin.hashes(version) };
  const installed = (await findStored(context, offered)) ?? (await origin.install(offered));
  return { pin: { ...offered, hashes: [...new Set([installed.hash, ...offered.hashes])].sort() }, installed };
}
