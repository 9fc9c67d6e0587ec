// A provider takes a path where a program gives an asset. The path is made from the asset's hash, so it changes
// when the contents do, and is the same on every machine.
import { LEFT_OUT } from "@purlin/protocol/assets";
import { isArchive, isAsset, rewriteValue } from "@purlin/protocol/values";
import type { Archive, Asset, PropertyValue } from "@purlin/protocol/values";

/** In the program's folder, where an archive of that folder does not look. */
export const ASSET_FOLDER = `${LEFT_OUT}/assets`;

export function isHashedAsset(value: PropertyValue): value is Asset | Archive {
  return (isAsset(value) || isArchive(value)) && Boolean(value.hash);
}

/** A diff is given no more than the hash, so the name cannot keep a file's extension. */
export function assetPath(asset: Asset | Archive): string {
  return `${ASSET_FOLDER}/${asset.hash}${isArchive(asset) ? ".zip" : ""}`;
}

export function withAssetPaths<Value extends PropertyValue>(value: Value): Value {
  return rewriteValue(value, (item) => (isHashedAsset(item) ? assetPath(item) : item)) as Value;
}
