import { isObject, parseSmallObject } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { ABSENT } from "../stores/model.js";
import type { StackPlace } from "./place.js";

type Tags = Record<string, string>;

const TAGS_VERSION = 1;

/** Nothing, if the file is damaged. */
function parseTags({ bucket, keys }: StackPlace, bytes: Buffer): Tags | undefined {
  const { version, tags = null } = parseSmallObject(bytes) ?? {};
  if (typeof version === "number" && version > TAGS_VERSION) {
    throw new UserError(`The tags have format version ${version}, and Purlin reads ${TAGS_VERSION}.`, {
      code: "state/unsupported",
      at: { file: bucket.address(keys.tags) },
      fix: "Upgrade Purlin.",
    });
  }
  if (version !== TAGS_VERSION) return undefined;
  if (tags === null) return {};
  const areTexts = isObject(tags) && Object.values(tags).every((value) => typeof value === "string");
  return areTexts ? (tags as Tags) : undefined;
}

export async function readTags(place: StackPlace): Promise<Tags> {
  const object = await place.bucket.get(place.keys.tags);
  const tags = object ? parseTags(place, object.bytes) : {};
  if (tags) return tags;
  throw new UserError("The stack's tags are damaged.", {
    code: "state/damaged",
    at: { file: place.bucket.address(place.keys.tags) },
    fix: "Set them again with `purlin stack tag set`.",
  });
}

/** The write is conditional, so neither a rival's nor one that arrives late undoes another. */
export async function changeTags(place: StackPlace, change: (tags: Tags) => Tags): Promise<void> {
  const { bucket, keys, context } = place;
  for (let isSaved = false; !isSaved;) {
    const object = await bucket.get(keys.tags);
    const current = object && parseTags(place, object.bytes);
    if (object && !current) {
      const copy = `${keys.tags}.bak`;
      await bucket.put(copy, object.bytes);
      context.notice?.(`The stack's tags were damaged, and start anew. The file is kept at ${bucket.address(copy)}`);
    }
    const bytes = Buffer.from(JSON.stringify({ version: TAGS_VERSION, tags: change(current ?? {}) }));
    isSaved = (await bucket.put(keys.tags, bytes, object?.revision ?? ABSENT)) !== undefined;
  }
}
