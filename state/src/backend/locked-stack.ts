import { errorCode, isUserError, UserError } from "@purlin/support";
import { EMPTY_DEPLOYMENT, manifestAt, updatedAt, type Deployment } from "../checkpoint/deployment.js";
import { formatCheckpoint, parseStateDocument, type StateDocument } from "../checkpoint/document.js";
import { encryptingWith, isInTheClear, snapshotHolds } from "../checkpoint/sealing.js";
import { DeploymentState } from "../checkpoint/stack-state.js";
import { hashOf } from "../journal/format.js";
import { findJournals, markFolded, removeJournal, type FoundJournal } from "../journal/storage.js";
import { JournalWriter } from "../journal/writer.js";
import { acquireLock } from "../locks/acquire.js";
import type { HeldLock } from "../locks/held-lock.js";
import type { Keyring, SecretsManager } from "../secrets/model.js";
import { keyIdentity } from "../secrets/providers.js";
import { listIntegrityProblems, type Snapshot } from "../snapshot/index.js";
import * as checkpoints from "./checkpoint-file.js";
import type { CheckpointFile } from "./checkpoint-file.js";
import { addToHistory, copyHistory } from "./history.js";
import { loadStack, type LoadedStack } from "./load.js";
import { stackNotFound } from "./not-found.js";
import type { LockedStack, LockOptions, SaveOptions, StackRef, StackState, Update, UpdateRecord } from "./model.js";
import { placeOf, type StackPlace } from "./place.js";
import { readTags, writeTags } from "./tags.js";
import { createUpdate } from "./update.js";

function requireIntegrity(snapshot: Snapshot): void {
  const problems = listIntegrityProblems(snapshot);
  if (!problems) return;
  throw new UserError(`The state would not be valid, so it was not saved:\n${problems}`, { code: "state/integrity" });
}

async function loadOrBlank(place: StackPlace, allowDamaged: boolean): Promise<LoadedStack> {
  try {
    return await loadStack(place);
  } catch (error) {
    const isDamage = errorCode(error) === "state/damaged" || errorCode(error) === "state/journal-damaged";
    if (!allowDamaged || !isDamage) throw error;
    const file = await checkpoints.fetchCheckpoint(place);
    if (!file) throw await stackNotFound(place);
    return { file, document: { deployment: EMPTY_DEPLOYMENT, checkpointFields: {} }, spent: [] };
  }
}

class StackUnderLock implements LockedStack {
  private file: CheckpointFile;
  /** Unset after a write, until someone asks for the state. */
  private parsed: StateDocument | undefined;

  constructor(
    private readonly place: StackPlace,
    private readonly lock: HeldLock,
    loaded: LoadedStack,
  ) {
    this.file = loaded.file;
    this.parsed = loaded.document;
  }

  get state(): StackState {
    return new DeploymentState(this.document.deployment);
  }

  get stopped(): AbortSignal {
    return this.lock.stopped;
  }

  /** Leaves a plain checkpoint, which Pulumi can read too, in place of what an interrupted update left. */
  async recover({ journal, spent }: LoadedStack): Promise<void> {
    for (const leftover of spent) await removeJournal(this.place, leftover);
    if (!journal) return;
    await this.write(this.document.deployment, undefined, journal);
    this.place.context.notice?.("Recovered the steps of an update that did not finish.");
  }

  async beginUpdate(keyring: Keyring, secrets: SecretsManager): Promise<Update> {
    const base = await this.state.snapshot(keyring);
    // A journal is under the key of its checkpoint.
    if (keyIdentity(this.state.secretsProvider) !== keyIdentity(secrets.provider)) {
      await secrets.unlock();
      await this.write(this.holding(base), secrets);
    }
    const journal = new JournalWriter(this.place, this.lock, hashOf(this.file.bytes), secrets);
    return createUpdate(this.place, base, journal, async (snapshot, stored, record) => {
      await this.write(this.holding(snapshot), secrets, stored);
      await this.addRecord(record);
    });
  }

  save(snapshot: Snapshot, options: SaveOptions = {}): Promise<string> {
    return this.saveWithBackup(this.holding(snapshot), options);
  }

  async replace(state: StackState, keyring: Keyring, options: SaveOptions = {}): Promise<string> {
    const provider = this.state.secretsProvider ?? state.secretsProvider;
    let secrets = options.secrets ?? (provider && keyring.open(provider));
    const isSameKey = keyIdentity(secrets?.provider) === keyIdentity(state.secretsProvider);
    const snapshot = isSameKey && secrets ? state.sealed() : await state.snapshot(keyring);
    if (snapshotHolds(snapshot, isInTheClear)) secrets ??= await keyring.create();
    const { deployment } = state instanceof DeploymentState ? state : this.document;
    return this.saveWithBackup({ ...deployment, snapshot }, { ...options, secrets });
  }

  async rename(to: StackRef, snapshot: Snapshot, options: SaveOptions = {}): Promise<void> {
    if (!options.force) requireIntegrity(snapshot);
    const target = placeOf(this.place, to);
    const json = await this.format(to, this.holding(snapshot), options.secrets);
    const isSamePlace = target.keys.checkpoint === this.place.keys.checkpoint;
    const targetLock = isSamePlace ? undefined : await acquireLock(target, { operation: "stack rename" });
    try {
      await this.lock.verify();
      // The old stack goes only once the new one is whole.
      await checkpoints.createCheckpoint(target, json);
      await copyHistory(this.place, target);
      await writeTags(target, await readTags(this.place));
      if (options.record) await addToHistory(target, options.record, (await checkpoints.fetchCheckpoint(target))!);
      await this.remove();
    } finally {
      await targetLock?.release();
    }
  }

  async remove({ removeBackups = false } = {}): Promise<void> {
    const { bucket, keys } = this.place;
    await this.lock.verify();
    const backup = `${this.file.key}.bak`;
    if (!removeBackups) await bucket.putCopy(backup, this.file.bytes, this.file.key);
    await bucket.deleteAll([...(await checkpoints.checkpointKeys(this.place)), keys.tags]);
    for (const journal of await findJournals(this.place)) await removeJournal(this.place, journal);
    await bucket.deleteAll(await bucket.keysIn(keys.history));
    if (removeBackups) await bucket.deleteAll([backup, ...(await bucket.keysIn(keys.backups))]);
  }

  release(): Promise<void> {
    return this.lock.release();
  }

  private get document(): StateDocument {
    this.parsed ??= parseStateDocument(this.file.bytes, this.place.bucket.address(this.file.key));
    return this.parsed;
  }

  private holding(snapshot: Snapshot): Deployment {
    return { ...this.document.deployment, snapshot };
  }

  private async saveWithBackup(deployment: Deployment, { secrets, record, force }: SaveOptions): Promise<string> {
    if (!force) requireIntegrity(deployment.snapshot);
    if (snapshotHolds(deployment.snapshot, isInTheClear)) await secrets?.unlock();
    await this.lock.verify();
    const { bucket } = this.place;
    let backup = `${this.file.key}.bak`;
    if (checkpoints.keepsBackups(this.place)) {
      backup = checkpoints.newBackupKey(this.place, this.file.key);
      await bucket.put(backup, this.file.bytes);
    }
    await this.write(deployment, secrets);
    await this.addRecord(record);
    return bucket.address(backup);
  }

  private async format(ref: StackRef, source: Deployment, secrets: SecretsManager | undefined): Promise<Buffer> {
    const secretsProvider = secrets?.provider ?? source.secretsProvider;
    const crypter = snapshotHolds(source.snapshot, isInTheClear) ? await secrets?.unlock() : undefined;
    // Always later than the last, so that no two checkpoints in a row have one hash.
    const previous = updatedAt(this.document.deployment)?.getTime();
    const now = Date.now();
    const manifest = manifestAt(new Date(now === previous ? now + 1 : now));
    const document = { ...this.document, deployment: { ...source, secretsProvider, manifest } };
    return formatCheckpoint(ref.fullName, document, encryptingWith(secretsProvider, crypter));
  }

  /** `folded` is the journal whose changes `deployment` holds. */
  private async write(deployment: Deployment, secrets?: SecretsManager, folded?: FoundJournal): Promise<void> {
    const next = await checkpoints.prepareCheckpoint(
      this.place,
      await this.format(this.place.ref, deployment, secrets),
    );
    const journal = folded && (folded.segments.length > 0 || folded.isLocal) ? folded : undefined;
    await this.lock.verify();
    if (journal) await markFolded(this.place, journal, hashOf(next.bytes));
    this.file = await checkpoints.replaceCheckpoint(this.place, this.file, next);
    this.parsed = undefined;
    if (journal) await this.afterSaving(removeJournal(this.place, journal), "its journal was not removed");
  }

  private async addRecord(record: UpdateRecord | undefined): Promise<void> {
    if (record) await this.afterSaving(addToHistory(this.place, record, this.file), "the history was not");
  }

  /** Once the checkpoint is in place, a failure to tidy up does not fail the run. */
  private async afterSaving(work: Promise<void>, shortfall: string): Promise<void> {
    await work.catch((error: unknown) => {
      if (!isUserError(error)) throw error;
      this.place.context.notice?.(`The state was saved, but ${shortfall}. ${error.problem}`);
    });
  }
}

export async function lockStack(place: StackPlace, options: LockOptions): Promise<LockedStack> {
  const lock = await acquireLock(place, options);
  try {
    const loaded = await loadOrBlank(place, options.allowDamaged ?? false);
    const stack = new StackUnderLock(place, lock, loaded);
    await stack.recover(loaded);
    return stack;
  } catch (error) {
    await lock.release();
    throw error;
  }
}
