import { getProperty } from "@purlin/protocol/values";
import { didYouMean } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { StackSession } from "../workspace/index.js";

// Pulumi's limits, so that it can read every tag that we write.
const TAG_NAME = /^[\w.:-]{1,40}$/;
const LONGEST_VALUE = 256;

export async function getTag({ stored, ref }: StackSession, name: string): Promise<string> {
  const tags = await stored.tags();
  const value = getProperty(tags, name);
  if (value !== undefined) return value;
  throw new UserError(`The stack '${ref.name}' has no tag "${name}".`, {
    code: "stack/no-such-tag",
    fix: didYouMean(name, Object.keys(tags)) ?? "Run `purlin stack tag ls` to see its tags.",
  });
}

export async function setTag({ stored }: StackSession, name: string, value: string): Promise<void> {
  if (!TAG_NAME.test(name) || Buffer.byteLength(value) > LONGEST_VALUE) {
    throw new UserError(`The tag "${name}" is not valid.`, {
      code: "stack/bad-tag",
      fix: `A name has up to 40 letters, digits and "-_.:". A value has up to ${LONGEST_VALUE} bytes.`,
    });
  }
  await stored.changeTags((tags) => ({ ...tags, [name]: value }));
}

export async function removeTag({ stored }: StackSession, name: string): Promise<void> {
  await stored.changeTags((tags) => Object.fromEntries(Object.entries(tags).filter(([key]) => key !== name)));
}
