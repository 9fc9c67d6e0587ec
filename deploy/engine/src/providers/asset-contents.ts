// A provider opens every asset that has a source, and the file of an old one may be long gone.
import {
  Archive,
  Asset,
  isArchive,
  isAsset,
  isSecret,
  makeSecret,
  rewriteMap,
  rewriteValue,
  someSpecial,
} from "@purlin/protocol/values";
import type { PropertyMap, PropertyValue } from "@purlin/protocol/values";

type Hashed = (Asset | Archive) & { readonly hash: string };

function isHashed(value: PropertyValue): value is Hashed {
  return (isAsset(value) || isArchive(value)) && Boolean(value.hash);
}

function isBareHash(value: PropertyValue): value is Hashed {
  if (!isHashed(value) || value.path || value.uri) return false;
  return isAsset(value) ? !value.text : !value.assets;
}

/** A packed file has one hash as an asset and as an archive. */
function keyOf(value: Hashed): string {
  return `${isAsset(value) ? "asset" : "archive"} ${value.hash}`;
}

/** Each asset and archive as its hash alone. One that a provider made with no hash stays, or nothing would be left. */
export function withoutContents(map: PropertyMap): PropertyMap {
  if (!someSpecial(map, isHashed)) return map;
  return rewriteMap(map, (value) => {
    if (!isHashed(value)) return value;
    return isAsset(value) ? new Asset({ hash: value.hash }) : new Archive({ hash: value.hash });
  });
}

/** Earlier sources win. */
function indexByHash(sources: PropertyValue): Map<string, Hashed> {
  const index = new Map<string, Hashed>();
  someSpecial(sources, (value) => {
    if (isHashed(value) && !isBareHash(value) && !index.has(keyOf(value))) index.set(keyOf(value), value);
    return false;
  });
  return index;
}

/** Gives a hash that a provider echoed its contents back. Contents that were only known as a secret stay one. */
export function restoreContents(returned: PropertyMap, sources: readonly PropertyMap[]): PropertyMap {
  if (!someSpecial(returned, isBareHash)) return returned;
  const all = indexByHash(sources);
  const open = indexByHash(rewriteValue(sources, (value) => (isSecret(value) ? null : value)));

  const inSecret = (value: PropertyValue): PropertyValue => (isBareHash(value) && all.get(keyOf(value))) || value;
  const inTheOpen = (value: PropertyValue): PropertyValue => {
    if (!isBareHash(value)) return value;
    const original = all.get(keyOf(value));
    return original ? (open.get(keyOf(value)) ?? makeSecret(original)) : value;
  };
  const secretsFilled = rewriteMap(returned, (value) => (isSecret(value) ? rewriteValue(value, inSecret) : value));
  return rewriteMap(secretsFilled, inTheOpen);
}
