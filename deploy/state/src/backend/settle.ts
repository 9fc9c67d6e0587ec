// Carries out or undoes a stack's part of a transaction, whoever began it.
import { errorCode, isUserError, reword } from "@purlin/support";
import { decompress } from "../checkpoint/compression.js";
import { UserError } from "../error-codes.js";
import { hashOf } from "../journal/format.js";
import { acquireLock } from "../locks/acquire.js";
import { fetchCheckpoint, prepareCheckpoint, replaceCheckpoint, type CheckpointFile } from "./checkpoint-file.js";
import { placeOf, type HeldStack, type StackPlace } from "./place.js";
import { removeStack } from "./remove.js";
import { decide, findParts, hidesStack, type PreparedPart } from "./transaction.js";

async function installNext({ place, lock }: HeldStack, part: PreparedPart, file: CheckpointFile): Promise<void> {
  const next = await place.bucket.get(part.key);
  if (!next) return;
  await lock.verify();
  if (hashOf(file.bytes) === part.base) {
    await replaceCheckpoint(place, file, await prepareCheckpoint(place, next.bytes));
  } else if (!decompress(file.bytes, place.bucket.address(file.key)).equals(next.bytes)) {
    place.context.notice?.(
      `A record of a \`state move\` was not applied to ${place.ref.fullName}, because its state has changed since. ` +
        "If the move was interrupted, check that each resource is in one stack. Both have backups from before it.",
    );
  }
}

/** The old stack's files would still count for the Pulumi CLI. False if another run is at work on them. */
async function clearOldName(place: StackPlace, part: PreparedPart): Promise<boolean> {
  const name = (await place.bucket.get(part.key))?.bytes.toString();
  if (name === undefined) return true;
  const old = placeOf(place, place.layout.parse(name, place.ref.project));
  const oldParts = await findParts(old);
  if (!oldParts.some(({ transactionId }) => transactionId === part.transactionId)) return true;
  try {
    await settleUnlocked(old);
    return true;
  } catch (error) {
    if (errorCode(error) !== "stack/locked") throw error;
    return false;
  }
}

async function settlePart(party: HeldStack, part: PreparedPart): Promise<void> {
  const { place } = party;
  const committed = await decide(place, part.transactionId, false);
  const file = await fetchCheckpoint(place);
  if (part.kind === "renamed-from") {
    // Its checkpoint may yet arrive, and must then be known as void.
    if (!file && !committed) return;
    if (committed && !(await clearOldName(place, part))) return;
  }
  if (file && committed && part.kind === "next") await installNext(party, part, file);
  if (file && hidesStack(part, committed) && hashOf(file.bytes) === part.base) {
    // Once a rename is committed, the new stack has the backups.
    await removeStack(party, file, { removeBackups: committed });
  }
  await place.bucket.delete(part.key);
}

/** A transaction with no decision is decided against. */
export async function settle(party: HeldStack): Promise<void> {
  for (const part of await findParts(party.place)) {
    await party.lock.verify();
    await settlePart(party, part);
  }
}

/** Takes the lock, if there is anything to settle. */
export async function settleUnlocked(place: StackPlace): Promise<void> {
  if ((await findParts(place)).length === 0) return;
  const lock = await acquireLock(place, { operation: "recovery" });
  await settle({ place, lock }).finally(() => lock.release());
}

export interface Transaction {
  readonly id: string;
  /** The stack that gives comes first, so that not even Pulumi sees moved resources twice. */
  readonly parties: readonly [HeldStack, HeldStack];
  /** Writes the parts. */
  readonly prepare: () => Promise<void>;
  readonly onCommit?: () => Promise<void>;
}

async function commit({ id, parties, prepare }: Transaction): Promise<void> {
  await prepare();
  // If the locks are held now, whoever takes one next will find the parts.
  for (const { lock } of parties) await lock.verify();
  if (await decide(parties[0].place, id, true)) return;
  throw new UserError("Another run took one of the stacks, so neither was changed.", { code: "state/lock-lost" });
}

export async function runTransaction(transaction: Transaction): Promise<void> {
  const settleBoth = async (): Promise<void> => {
    for (const party of transaction.parties) await settle(party);
  };
  try {
    await commit(transaction);
  } catch (error) {
    // The decision may have been written all the same.
    const isCommitted = await decide(transaction.parties[0].place, transaction.id, false).catch(() => undefined);
    if (isCommitted === false) await settleBoth().catch(() => undefined);
    if (!isCommitted) throw error;
  }
  try {
    await transaction.onCommit?.();
    await settleBoth();
  } catch (cause) {
    if (!isUserError(cause)) throw cause;
    const fix = "Run the command again to finish.";
    throw reword(cause, `The change was made, but not tidied up. ${cause.problem}`, { fix });
  }
}
