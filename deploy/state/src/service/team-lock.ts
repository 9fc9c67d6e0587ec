// The lock of Purlin's server, which lasts from a preview to the end of its update.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode, escapeControls, messageOf } from "@purlin/support";
import type { CancelOutcome, LockOptions, StackRef, UpdateRecord } from "../backend/model.js";
import { UserError } from "../error-codes.js";
import { describeOwner, livenessOf, parseOwner, thisProcess, type Liveness, type LockOwner } from "../locks/owner.js";
import type { LockInfo, LockStatus, RevisionList, StateWrite } from "../service-api.js";
import type { WireDeployment, WriteStatesResponse } from "../service-api.js";
import { heartbeat, Stopper, waitForStack, type Hold, type StateSave } from "./hold.js";
import { placeOn, type ServicePlace } from "./place.js";
import { findStack, stackNotFound } from "./read.js";
import { refusalOf, unlessStatus } from "./refusal.js";
import { toWireRecord } from "./wire.js";

/** Longer than the outage that a run waits out by default. */
const LOCK_SECONDS = 120;
const RENEWAL_MS = 1000;
const ANSWER_TIMEOUT_MS = 15_000;
const ANSWER_POLL_MS = 200;

/** Locks that this process could not remove. It is alive, but they are as good as dead. */
const abandoned = new Set<string>();

function ownerOf({ owner }: LockInfo): LockOwner | undefined {
  return owner && parseOwner(Buffer.from(JSON.stringify(owner)));
}

function holderLiveness(lock: LockInfo): Liveness {
  return abandoned.has(lock.id) ? "dead" : livenessOf(ownerOf(lock), false);
}

function describeHolder(lock: LockInfo): string {
  const owner = ownerOf(lock);
  const details = owner ? `as ${describeOwner(owner)}` : `(pulumi ${lock.operation}, since ${lock.since})`;
  return escapeControls(`${lock.actor} ${details}`);
}

function lockPath({ path }: ServicePlace, id: string): string {
  return `${path}/locks/${encodeURIComponent(id)}`;
}

async function removeLock(place: ServicePlace, id: string): Promise<void> {
  await unlessStatus([404], place.client.call("DELETE", lockPath(place, id)));
  abandoned.delete(id);
}

function toWrite({ hold, state, record }: StateSave): StateWrite {
  return { stack: hold.place.ref.fullName, lock: hold.lock!, state, record: record && toWireRecord(record) };
}

class TeamLock implements Hold {
  readonly stopper = new Stopper();
  private readonly endRenewals = heartbeat(RENEWAL_MS, () => this.renew());
  private releasing: Promise<void> | undefined;

  constructor(
    public place: ServicePlace,
    readonly lock: string,
  ) {}

  start<Started>(send: () => Promise<Started>): Promise<Started> {
    return send();
  }

  async isUnchangedSince(version: number): Promise<boolean> {
    const { revisions } = await this.place.client.call<RevisionList>("GET", `${this.place.path}/revisions`);
    return revisions.at(-1)?.version === version;
  }

  async save(own: Omit<StateSave, "hold">, other?: StateSave): Promise<string> {
    const { client, path } = this.place;
    const writes = [{ ...own, hold: this }, ...(other ? [other] : [])].map(toWrite);
    const answer = await client.call<WriteStatesResponse>("POST", "/api/team/states", { body: { writes } });
    return `${client.address}${path}/revisions/${answer.previousRevisions[0]}`;
  }

  async rename(to: StackRef, state: WireDeployment, record?: UpdateRecord): Promise<void> {
    const { client, path } = this.place;
    const purlin = { state, record: record && toWireRecord(record) };
    const body = { newName: to.name, newProject: to.project, purlin };
    await client.call("POST", `${path}/rename`, { body, lock: this.lock });
    this.place = placeOn(this.place, to);
  }

  async remove(removeBackups: boolean): Promise<void> {
    const query = { force: true, purge: removeBackups || undefined };
    await this.place.client.call("DELETE", this.place.path, { query, lock: this.lock });
    this.endRenewals();
    this.releasing = Promise.resolve();
  }

  release(): Promise<void> {
    this.endRenewals();
    this.releasing ??= removeLock(this.place, this.lock).catch((error: unknown) => {
      abandoned.add(this.lock);
      const remedy = `The next run on this machine clears it, and it runs out in ${LOCK_SECONDS} seconds.`;
      this.place.client.context.notice?.(`The stack is still locked. ${remedy}\n${messageOf(error)}`);
    });
    return this.releasing;
  }

  /** An outage is for the next write to wait out and report. */
  private async renew(): Promise<void> {
    try {
      const path = `${lockPath(this.place, this.lock)}/renew`;
      const { stopRequestedBy } = await this.place.client.call<LockStatus>("POST", path, { body: {}, once: true });
      if (stopRequestedBy === undefined) return;
      const problem = `The run was cancelled by ${escapeControls(stopRequestedBy)}.`;
      this.stopper.stop(new UserError(problem, { code: "stack/cancelled" }));
    } catch (error) {
      if (errorCode(error) === "state/lock-lost" && !this.releasing) this.stopper.stop(error);
    }
  }
}

/** Resolves with the lock that is in the way, if there is one. */
async function tryToLock(place: ServicePlace, id: string, operation: string): Promise<LockInfo | undefined> {
  const body = { operation, seconds: LOCK_SECONDS, owner: thisProcess(place.client.context.env, operation) };
  try {
    await place.client.call("PUT", lockPath(place, id), { body });
    return undefined;
  } catch (error) {
    const refusal = refusalOf(error);
    if (refusal?.lock) return refusal.lock;
    throw refusal?.statusCode === 404 ? await stackNotFound(place) : error;
  }
}

export async function takeTeamLock(place: ServicePlace, options: LockOptions): Promise<Hold> {
  const id = randomUUID();
  const attempt = async (): Promise<string | undefined> => {
    const rival = await tryToLock(place, id, options.operation ?? "edit");
    if (!rival || holderLiveness(rival) !== "dead") return rival && describeHolder(rival);
    await removeLock(place, rival.id);
    place.client.context.notice?.(`Cleared a stale lock of ${describeHolder(rival)}, which is no longer running.`);
    return attempt();
  };
  await waitForStack(place, options, attempt);
  return new TeamLock(place, id);
}

/** True once the holder has heard the request or has ended. */
async function askToStop(place: ServicePlace, id: string): Promise<boolean> {
  await unlessStatus([404, 409], place.client.call("POST", `${lockPath(place, id)}/stop`, { body: {} }));
  for (const deadline = Date.now() + ANSWER_TIMEOUT_MS; Date.now() < deadline;) {
    await sleep(ANSWER_POLL_MS);
    const lock = (await findStack(place))?.purlin?.lock;
    if (lock?.id !== id || lock.stopSeen) return true;
  }
  return false;
}

export async function cancelTeamLock(place: ServicePlace, lock: LockInfo, force: boolean): Promise<CancelOutcome> {
  const owner = describeHolder(lock);
  const liveness = holderLiveness(lock);
  const mayAnswer = lock.owner !== undefined && liveness !== "dead";
  if (!force && mayAnswer && (await askToStop(place, lock.id))) return { owner, action: "asked-to-stop" };
  if (!force && liveness === "alive") {
    throw new UserError(`The lock's owner ${owner} is running on this machine, and does not answer.`, {
      code: "stack/locked",
      fix: "Stop that process, or remove its lock anyway with `purlin cancel --force`.",
    });
  }
  await removeLock(place, lock.id);
  return { owner, action: "lock-removed" };
}
