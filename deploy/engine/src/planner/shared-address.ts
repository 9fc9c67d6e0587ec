// For a provider that cannot read, only the inputs can hint that two IDs are one object.
import { getProperty, revealSecrets, valuesEqual, type PropertyValue } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import { namesPlace } from "@purlin/support/setting-names";
import { objectIdOf } from "../providers/terraform/ids.js";
import { textsIn } from "./lookalikes.js";
import { hasOpaqueId } from "./same-object.js";

/** Only one thing can be at such an address. */
const PATH = /(^p|P)ath$|(^f|F)ile(_?[nN]ame)?$|^dest(ination)?$/;
const NAME = /(^n|N)ame$|^key$/;
const CONTAINER = /Id$|^(dir|directory|folder|bucket|parent)$/;
/** MD5, SHA-1 or SHA-256. */
const DIGEST = /^([\da-f]{32}|[\da-f]{40}|[\da-f]{64})$/;

/** Whether both have one path, or one name under IDs that are digests, and nothing puts them in two places. */
export function shareAnAddress(old: ResourceState, other: ResourceState): boolean {
  const isAddress = (key: string): boolean => PATH.test(key) || (NAME.test(key) && DIGEST.test(objectIdOf(old) ?? ""));
  return sharedTextKeys(old, other).some(
    (key) => isAddress(key) && typeof revealSecrets(old.inputs[key]!) === "string",
  );
}

/** Whether `other` has a text that may be the name of the old object, whose ID says nothing of what that name is. */
export function mayBeRenamedTo(old: ResourceState, other: ResourceState): boolean {
  return old.urn !== other.urn && hasOpaqueId(old) && sharedTextKeys(old, other).length > 0;
}

/** The inputs that are the same text in both, unless another input puts them in two places. */
function sharedTextKeys(old: ResourceState, other: ResourceState): string[] {
  const inputOf = ({ inputs }: ResourceState, key: string): PropertyValue =>
    revealSecrets(getProperty(inputs, key) ?? null);
  const isShared = (key: string): boolean => valuesEqual(inputOf(old, key), inputOf(other, key));
  const locates = (key: string): boolean => [PATH, NAME, CONTAINER].some((word) => word.test(key)) || namesPlace(key);

  const keys = Object.keys({ ...old.inputs, ...other.inputs }).filter((key) => !key.startsWith("__"));
  if (keys.some((key) => locates(key) && !isShared(key))) return [];
  return keys.filter((key) => isShared(key) && textsIn(inputOf(old, key)).length > 0);
}
