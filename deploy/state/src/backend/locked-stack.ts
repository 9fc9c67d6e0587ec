import { keyIdentity } from "@purlin/protocol/secrets-providers";
import { decompress } from "../checkpoint/compression.js";
import { EMPTY_DEPLOYMENT, type Deployment } from "../checkpoint/deployment.js";
import { formatCheckpoint } from "../checkpoint/document.js";
import { isInTheClear, snapshotHolds } from "../checkpoint/sealing.js";
import { DeploymentState } from "../checkpoint/stack-state.js";
import { hashOf } from "../journal/format.js";
import { SizeGuard } from "../journal/size-guard.js";
import { dismissJournal, findJournals, newJournalId } from "../journal/storage.js";
import { JournalWriter } from "../journal/writer.js";
import { acquireLock } from "../locks/acquire.js";
import type { Keyring, SecretsManager } from "../secrets/model.js";
import type { Snapshot } from "../snapshot/index.js";
import { prepareCheckpoint } from "./checkpoint-file.js";
import type { CheckpointWriter } from "./checkpoint-writer.js";
import { addToHistory } from "./history.js";
import type { LockedStack, LockOptions, NextState, PastUpdate, RenameOptions, SaveOptions } from "./model.js";
import type { StackRef, StackState, Update, UpdateIntent } from "./model.js";
import { prepareReplacement, requireIntegrity, withMigration } from "./next-state.js";
import { placeOf, type StackPlace } from "./place.js";
import { recover } from "./recover.js";
import { removeStack } from "./remove.js";
import { runTransaction } from "./settle.js";
import { preparePart } from "./transaction.js";
import { createUpdate } from "./update.js";

class StackUnderLock implements LockedStack {
  constructor(
    private readonly writer: CheckpointWriter,
    private isDamaged: boolean,
  ) {}

  get state(): StackState {
    return new DeploymentState(this.writer.document.deployment);
  }

  get stopped(): AbortSignal {
    return this.writer.lock.stopped;
  }

  async beginUpdate(
    keyring: Keyring,
    secrets: SecretsManager,
    intent: UpdateIntent | Promise<UpdateIntent>,
  ): Promise<Update> {
    const { writer } = this;
    const base = await this.state.snapshot(keyring);
    // A journal is under the key of its checkpoint.
    if (keyIdentity(this.state.secretsProvider) !== keyIdentity(secrets.provider)) {
      await secrets.unlock();
      await writer.write(this.holding(base), secrets);
    }
    const journal = new JournalWriter(writer.place, writer.lock, hashOf(writer.file.bytes), secrets);
    const update = createUpdate(writer.place, base, journal, async (snapshot, stored, outcome) => {
      await writer.write(this.holding(snapshot), secrets, stored);
      await writer.addRecord({ ...(await intent), ...outcome });
    });
    const stateBytes = decompress(writer.file.bytes, writer.file.key).length;
    return { ...update, journal: new SizeGuard(journal, base, stateBytes, (reason) => writer.lock.stop(reason)) };
  }

  save(snapshot: Snapshot, options: SaveOptions = {}): Promise<string> {
    return this.saveWithBackup(this.holding(snapshot), options);
  }

  async replace(state: StackState, keyring: Keyring, options: SaveOptions = {}): Promise<string> {
    const own = this.writer.document.deployment;
    const { deployment, secrets } = await prepareReplacement(own, state, keyring, options.secrets);
    return this.saveWithBackup(deployment, { ...options, secrets });
  }

  async saveTogether(own: NextState, other: LockedStack, theirs: NextState): Promise<void> {
    if (!(other instanceof StackUnderLock)) throw new Error("The two stacks are not of one backend.");
    requireIntegrity(own.snapshot);
    requireIntegrity(theirs.snapshot);
    const id = newJournalId();
    const prepare = async (): Promise<void> => {
      await this.prepareNext(id, own);
      await other.prepareNext(id, theirs);
    };
    await runTransaction({ id, parties: [this.writer, other.writer], prepare });
    await this.writer.reload();
    await other.writer.reload();
  }

  async rename(to: StackRef, snapshot: Snapshot, options: RenameOptions = {}): Promise<void> {
    if (!options.force) requireIntegrity(snapshot);
    const json = await this.writer.format(this.holding(snapshot), options.secrets, to);
    const { renameStack } = await import("./rename.js");
    await renameStack(this.writer, placeOf(this.writer.place, to), json, options);
  }

  async addToHistory({ entry, state, keyring, secrets }: PastUpdate): Promise<boolean> {
    const { place, lock } = this.writer;
    const past = state && (await prepareReplacement(EMPTY_DEPLOYMENT, state, keyring, secrets));
    const deployment = past && { ...past.deployment, secretsProvider: past.secrets?.provider ?? state.secretsProvider };
    const json =
      deployment && (await formatCheckpoint(place.ref.fullName, { deployment, checkpointFields: {} }, past.secrets));
    await lock.verify();
    await addToHistory(place, entry, json && (await prepareCheckpoint(place, json)));
    return true;
  }

  remove(options: { readonly removeBackups?: boolean } = {}): Promise<void> {
    return removeStack(this.writer, this.writer.file, options);
  }

  release(): Promise<void> {
    return this.writer.lock.release();
  }

  private holding(snapshot: Snapshot): Deployment {
    return { ...this.writer.document.deployment, snapshot };
  }

  private async prepareNext(transactionId: string, { snapshot, secrets }: NextState): Promise<void> {
    const { writer } = this;
    const json = await writer.format(this.holding(snapshot), secrets);
    await writer.backUp();
    await preparePart(writer.place, { transactionId, kind: "next", base: hashOf(writer.file.bytes) }, json);
  }

  private async saveWithBackup(deployment: Deployment, options: SaveOptions): Promise<string> {
    const { secrets, record, force } = options;
    const { writer } = this;
    if (!force) requireIntegrity(deployment.snapshot);
    if (snapshotHolds(deployment.snapshot, isInTheClear)) await secrets?.unlock();
    const backup = await writer.backUp();
    await writer.write(withMigration(deployment, options), secrets);
    if (this.isDamaged) {
      for (const journal of await findJournals(writer.place)) await dismissJournal(writer.place, journal);
      this.isDamaged = false;
    }
    await writer.addRecord(record);
    return backup;
  }
}

export async function lockStack(place: StackPlace, options: LockOptions): Promise<LockedStack> {
  const lock = await acquireLock(place, options);
  try {
    const { writer, isDamaged } = await recover({ place, lock }, options.allowDamaged ?? false);
    return new StackUnderLock(writer, isDamaged);
  } catch (error) {
    await lock.release();
    throw error;
  }
}
