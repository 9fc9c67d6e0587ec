import { errorCode } from "@purlin/support";
import type { LockedStack, LockOptions, NextState, PastUpdate, RenameOptions, SaveOptions } from "../backend/model.js";
import type { StackRef, StackState, Update, UpdateIntent } from "../backend/model.js";
import { prepareReplacement, requireIntegrity, withMigration } from "../backend/next-state.js";
import { EMPTY_DEPLOYMENT, manifestAt, type Deployment } from "../checkpoint/deployment.js";
import { DeploymentState } from "../checkpoint/stack-state.js";
import { UserError } from "../error-codes.js";
import { jsonChunks } from "../large-json/index.js";
import type { Keyring, SecretsManager } from "../secrets/model.js";
import type { AddHistoryRequest, WireDeployment } from "../service-api.js";
import type { Snapshot } from "../snapshot/index.js";
import type { Hold } from "./hold.js";
import type { ServicePlace } from "./place.js";
import { fetchDeployment } from "./read.js";
import { takeTeamLock } from "./team-lock.js";
import { takeUpUnsavedResults } from "./unsaved.js";
import { beginUpdate } from "./update.js";
import { watchVersion } from "./version-watch.js";
import { decodeOwnState, toWireDeployment, toWireRecord } from "./wire.js";

class StackOnService implements LockedStack {
  /** The state that was last stored. It is decoded only if someone asks for it. */
  private latest: () => Deployment;

  constructor(
    readonly hold: Hold,
    deployment: Deployment,
  ) {
    this.latest = () => deployment;
  }

  get state(): StackState {
    return new DeploymentState(this.latest());
  }

  get stopped(): AbortSignal {
    return this.hold.stopper.signal;
  }

  async beginUpdate(
    keyring: Keyring,
    secrets: SecretsManager,
    intent: UpdateIntent | Promise<UpdateIntent>,
  ): Promise<Update> {
    const base = { ...this.latest(), snapshot: await this.state.snapshot(keyring) };
    let baseBytes = 0;
    for (const chunk of jsonChunks(await this.state.export())) baseBytes += chunk.length;
    const onSaved = (state: WireDeployment): void => this.remember(state);
    return beginUpdate({ hold: this.hold, base, baseBytes, secrets, intent: await intent, onSaved });
  }

  save(snapshot: Snapshot, options: SaveOptions = {}): Promise<string> {
    return this.store({ ...this.latest(), snapshot }, options);
  }

  async replace(state: StackState, keyring: Keyring, options: SaveOptions = {}): Promise<string> {
    const { deployment, secrets } = await prepareReplacement(this.latest(), state, keyring, options.secrets);
    return this.store(deployment, { ...options, secrets });
  }

  async saveTogether(own: NextState, other: LockedStack, theirs: NextState): Promise<void> {
    if (!(other instanceof StackOnService)) throw new Error("The two stacks are not of one backend.");
    const state = await this.encode({ ...this.latest(), snapshot: own.snapshot }, own);
    const otherState = await other.encode({ ...other.latest(), snapshot: theirs.snapshot }, theirs);
    await this.hold.save({ state }, { hold: other.hold, state: otherState });
    this.remember(state);
    other.remember(otherState);
  }

  async rename(to: StackRef, snapshot: Snapshot, options: RenameOptions = {}): Promise<void> {
    if (to.organization !== this.hold.place.ref.organization) {
      throw new UserError("A rename cannot move a stack to another organization.", { code: "stack/invalid-name" });
    }
    await this.hold.rename(to, await this.encode({ ...this.latest(), snapshot }, options), options.record);
    await options.onCommit?.();
  }

  async addToHistory({ entry, state, keyring, secrets }: PastUpdate): Promise<boolean> {
    const { client, path, isTeamServer } = this.hold.place;
    if (!isTeamServer) return false;
    const past = state && (await prepareReplacement(EMPTY_DEPLOYMENT, state, keyring, secrets));
    const body: AddHistoryRequest = {
      update: { ...toWireRecord(entry), version: entry.version, endTime: entry.endTime },
      state: past && (await toWireDeployment(past.deployment, past.secrets)),
    };
    await client.call("POST", `${path}/history`, { body, lock: this.hold.lock });
    return true;
  }

  remove({ removeBackups = false } = {}): Promise<void> {
    return this.hold.remove(removeBackups);
  }

  release(): Promise<void> {
    return this.hold.release();
  }

  private encode(deployment: Deployment, options: SaveOptions): Promise<WireDeployment> {
    if (!options.force) requireIntegrity(deployment.snapshot);
    const next = { ...withMigration(deployment, options), manifest: manifestAt(new Date()) };
    return toWireDeployment(next, options.secrets);
  }

  private async store(deployment: Deployment, options: SaveOptions): Promise<string> {
    const state = await this.encode(deployment, options);
    const previous = await this.hold.save({ state, record: options.record });
    this.remember(state);
    return previous;
  }

  private remember(state: WireDeployment): void {
    let decoded: Deployment | undefined;
    this.latest = () => (decoded ??= decodeOwnState(state));
  }
}

export async function lockStack(
  place: ServicePlace,
  options: LockOptions,
): Promise<LockedStack & { readonly hold: Hold }> {
  const hold = await (place.isTeamServer ? takeTeamLock : watchVersion)(place, options);
  try {
    await takeUpUnsavedResults(hold);
    return new StackOnService(hold, await fetchDeployment(place));
  } catch (error) {
    if (options.allowDamaged && errorCode(error) === "state/damaged") return new StackOnService(hold, EMPTY_DEPLOYMENT);
    await hold.release();
    throw error;
  }
}
