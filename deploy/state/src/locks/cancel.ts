import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { CancelOutcome } from "../backend/model.js";
import type { StackPlace } from "../backend/place.js";
import { UserError } from "../error-codes.js";
import { findLocks, type FoundLock } from "./acquire.js";
import { cancelKey } from "./held-lock.js";
import { describeOwner, userName } from "./owner.js";

const ANSWER_TIMEOUT_MS = 15_000;
const ANSWER_POLL_MS = 100;

/** True once the owner has taken the request or has ended. */
async function askToStop(place: StackPlace, lock: FoundLock): Promise<boolean> {
  const { bucket, context } = place;
  const request = cancelKey(place, lock.key);
  await bucket.put(request, Buffer.from(`${userName(context.env)}@${hostname()}`));
  let isAnswered = false;
  for (const deadline = Date.now() + ANSWER_TIMEOUT_MS; !isAnswered && Date.now() < deadline;) {
    await sleep(ANSWER_POLL_MS);
    isAnswered = !(await bucket.get(request)) || !(await bucket.get(lock.key));
  }
  // A live owner that is too busy to answer will still find the request.
  if (isAnswered || lock.liveness !== "alive") await bucket.delete(request);
  return isAnswered;
}

async function cancelOne(place: StackPlace, lock: FoundLock, force: boolean): Promise<CancelOutcome> {
  const owner = describeOwner(lock.owner);
  const mayAnswer = lock.owner?.purlin !== undefined && lock.liveness !== "dead";
  if (!force && mayAnswer && (await askToStop(place, lock))) return { owner, action: "asked-to-stop" };
  if (!force && lock.liveness === "alive") {
    throw new UserError(`The lock's owner ${owner} is running on this machine, and does not answer.`, {
      code: "stack/locked",
      fix: "Stop that process, or remove its lock anyway with `purlin cancel --force`.",
    });
  }
  await place.bucket.delete(lock.key);
  return { owner, action: "lock-removed" };
}

export async function cancelRuns(place: StackPlace, force: boolean): Promise<CancelOutcome[]> {
  return Promise.all((await findLocks(place)).map((lock) => cancelOne(place, lock, force)));
}
