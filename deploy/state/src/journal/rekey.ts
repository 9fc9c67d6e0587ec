// Moves the secrets of journals that were never applied, which stay until the user removes them, to another key.
import { SECRET_SIGNATURE } from "@purlin/protocol/values";
import { readIfPresent, replaceFile } from "@purlin/support/files";
import type { RekeyOutcome } from "../backend/model.js";
import type { StackPlace } from "../backend/place.js";
import { editRecords } from "./format.js";
import { findJournals, localFile } from "./storage.js";

const CIPHERTEXT_START = `"${SECRET_SIGNATURE}","ciphertext":"`;

/** Gives each ciphertext under the new key, leaving out those that no key at hand opens. */
export type Reencrypt = (ciphertexts: readonly string[]) => Promise<ReadonlyMap<string, string>>;

/** It works on bytes, since a record may be damaged, or longer than any string. */
function replaceCiphertexts(json: Buffer, replace: (ciphertext: string) => string | undefined): Buffer {
  const pieces: Buffer[] = [];
  let copied = 0;
  for (let found = json.indexOf(CIPHERTEXT_START); found !== -1; found = json.indexOf(CIPHERTEXT_START, copied)) {
    const start = found + CIPHERTEXT_START.length;
    const end = json.indexOf('"', start);
    if (end === -1) break;
    const moved = replace(json.toString("utf8", start, end));
    pieces.push(json.subarray(copied, start), moved === undefined ? json.subarray(start, end) : Buffer.from(moved));
    copied = end;
  }
  return Buffer.concat([...pieces, json.subarray(copied)]);
}

/** Call it under the stack's lock, when no journal extends the checkpoint. */
export async function rekeyJournals(place: StackPlace, reencrypt: Reencrypt): Promise<RekeyOutcome> {
  const { bucket } = place;
  const left = new Set<string>();
  let moved = 0;
  const changedContent = async (bytes: Buffer, address: string): Promise<Buffer | undefined> => {
    const ciphertexts: string[] = [];
    editRecords(bytes, (json) => replaceCiphertexts(json, (ciphertext) => void ciphertexts.push(ciphertext)));
    const renewed = await reencrypt(ciphertexts);
    if (ciphertexts.some((ciphertext) => !renewed.has(ciphertext))) left.add(address);
    const edited = editRecords(bytes, (json) => replaceCiphertexts(json, (ciphertext) => renewed.get(ciphertext)));
    return edited.equals(bytes) ? undefined : edited;
  };
  for (const { id, segments, isLocal } of await findJournals(place)) {
    for (const key of segments) {
      const object = await bucket.get(key);
      const content = object && (await changedContent(object.bytes, bucket.address(key)));
      if (!content) continue;
      if ((await bucket.put(key, content, object.revision)) === undefined) left.add(bucket.address(key));
      else moved++;
    }
    const file = localFile(place, id);
    const unsaved = isLocal ? readIfPresent(file) : undefined;
    const content = unsaved && (await changedContent(unsaved, file));
    if (!content) continue;
    replaceFile(file, content, { mode: 0o600 });
    moved++;
  }
  return { moved, left: [...left] };
}
