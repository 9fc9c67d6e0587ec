// What an added SDK on disk calls itself.
import type { ProviderManifest } from "../inference/folder.js";
import { identityOf } from "../inference/installed-sdks.js";
import { sdkManifest, type Entry } from "./entries.js";
import { isNodeOwner } from "./owners.js";
import { readStamp, type SdkIdentity } from "./stamp.js";

/** Empty before the SDK is generated. */
export function sdkIdentity(entry: Entry): Partial<SdkIdentity> {
  if (!isNodeOwner(entry.owner)) return readStamp(entry)?.sdk ?? {};
  const manifest = sdkManifest(entry);
  const provider = identityOf((manifest ?? {}) as ProviderManifest)?.name;
  return { provider, packageName: manifest?.name, version: manifest?.version };
}
