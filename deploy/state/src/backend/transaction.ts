// A change to two stacks. Each gets a prepared part, and one write, the decision, gives effect to both or to neither.
import { parseSmallObject } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { ABSENT } from "../stores/model.js";
import { decisionKey } from "./layout.js";
import type { StackPlace } from "./place.js";

const DECISION_VERSION = 1;
const PART_NAME = /^(\d+-[\da-f]+)\.(next|renamed-to|renamed-from)-([\da-f]+)$/;

/**
 * - `next` holds the checkpoint that the stack has if the transaction is committed.
 * - `renamed-to` holds a stack's new name. The stack is gone if the transaction is committed.
 * - `renamed-from` holds a stack's old name. The stack is not there unless the transaction is committed.
 */
export type PartKind = "next" | "renamed-to" | "renamed-from";

export interface PreparedPart {
  readonly key: string;
  readonly transactionId: string;
  readonly kind: PartKind;
  /** The hash of the checkpoint that it applies to. It means nothing to any other. */
  readonly base: string;
}

/** `listing` has the keys in the stack's folder of journals. */
export function partsIn({ keys }: StackPlace, listing: readonly string[]): PreparedPart[] {
  return listing.flatMap((key) => {
    const [, transactionId, kind, base] = PART_NAME.exec(key.slice(keys.journals.length + 1)) ?? [];
    return transactionId && base ? [{ key, transactionId, kind: kind as PartKind, base }] : [];
  });
}

export async function findParts(place: StackPlace): Promise<PreparedPart[]> {
  return partsIn(place, await place.bucket.keysIn(place.keys.journals));
}

export async function preparePart(place: StackPlace, part: Omit<PreparedPart, "key">, content: Buffer): Promise<void> {
  await place.bucket.put(`${place.keys.journals}/${part.transactionId}.${part.kind}-${part.base}`, content);
}

export async function readDecision({ bucket }: StackPlace, transactionId: string): Promise<boolean | undefined> {
  const key = decisionKey(transactionId);
  const object = await bucket.get(key);
  if (!object) return undefined;
  const { version, committed } = parseSmallObject(object.bytes) ?? {};
  if (version === DECISION_VERSION && typeof committed === "boolean") return committed;
  throw new UserError(`This is not the record of a rename or a move, in format version ${DECISION_VERSION}.`, {
    code: "state/unsupported",
    at: { file: bucket.address(key) },
    fix: "Upgrade Purlin, or restore the file from a copy.",
  });
}

/** False too while there is no decision. */
export async function isCommitted(place: StackPlace, transactionId: string): Promise<boolean> {
  return (await readDecision(place, transactionId)) === true;
}

/** The first decision stands for good, so one that arrives late changes nothing. Resolves with that one. */
export async function decide(place: StackPlace, transactionId: string, committed: boolean): Promise<boolean> {
  const bytes = Buffer.from(JSON.stringify({ version: DECISION_VERSION, committed }));
  const isFirst = (await place.bucket.put(decisionKey(transactionId), bytes, ABSENT)) !== undefined;
  return isFirst ? committed : isCommitted(place, transactionId);
}

/** Whether the part says that its stack does not exist. */
export function hidesStack({ kind }: PreparedPart, committed: boolean): boolean {
  return kind === (committed ? "renamed-to" : "renamed-from");
}
