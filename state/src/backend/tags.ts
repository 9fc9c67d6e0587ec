import { UserError } from "@purlin/support";
import { parseJsonObject } from "../json.js";
import type { StackPlace } from "./place.js";

const TAGS_VERSION = 1;

export async function readTags({ bucket, keys }: StackPlace): Promise<Record<string, string>> {
  const object = await bucket.get(keys.tags);
  if (!object) return {};
  const json = parseJsonObject(object.bytes.toString());
  if (json?.version === TAGS_VERSION) return { ...(json.tags as Record<string, string> | null) };
  throw new UserError(`This is not a tags file of version ${TAGS_VERSION}.`, {
    code: "state/damaged",
    at: { file: bucket.address(keys.tags) },
  });
}

export async function writeTags({ bucket, keys }: StackPlace, tags: Readonly<Record<string, string>>): Promise<void> {
  if (Object.keys(tags).length === 0) await bucket.delete(keys.tags);
  else await bucket.put(keys.tags, Buffer.from(JSON.stringify({ version: TAGS_VERSION, tags })));
}
