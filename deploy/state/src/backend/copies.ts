// The earlier states of a stack: in its history, its backups, and beside its checkpoint.
import { isUserError } from "@purlin/support";
import type { StoredObject } from "../stores/model.js";
import { copiesBeside } from "./checkpoint-file.js";
import type { StackPlace } from "./place.js";

export const JSON_SUFFIX = /\.json(\.gz|\.zst)?$/;

export interface Copy extends StoredObject {
  readonly key: string;
}

/** Every stored state of the stack but the current one, and the entries of its history. Later ones come first. */
export async function listCopies(place: StackPlace): Promise<string[]> {
  const { bucket, keys } = place;
  const filed = [...(await bucket.keysIn(keys.backups)), ...(await bucket.keysIn(keys.history))];
  return [...filed.filter((key) => JSON_SUFFIX.test(key)), ...(await copiesBeside(place))].reverse();
}

export async function fetchCopy({ bucket }: StackPlace, key: string): Promise<Copy | undefined> {
  const object = await bucket.get(key);
  return object && { ...object, key };
}

/** Nothing, where `read` meets a damaged copy or a key that cannot be had. */
export async function ifReadable<Result>(read: () => Result | Promise<Result>): Promise<Result | undefined> {
  try {
    return await read();
  } catch (error) {
    if (isUserError(error)) return undefined;
    throw error;
  }
}
