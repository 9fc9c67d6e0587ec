import { isUserError } from "@purlin/support";
import { manifestAt, updatedAt, type Deployment } from "../checkpoint/deployment.js";
import { formatCheckpoint, parseStateDocument, type StateDocument } from "../checkpoint/document.js";
import { hashOf } from "../journal/format.js";
import { emptyJournal, markFolded, removeJournal, type FoundJournal } from "../journal/storage.js";
import type { HeldLock } from "../locks/held-lock.js";
import type { SecretsManager } from "../secrets/model.js";
import * as checkpoints from "./checkpoint-file.js";
import type { CheckpointFile } from "./checkpoint-file.js";
import { addToHistory } from "./history.js";
import type { StackRef, UpdateRecord } from "./model.js";
import { stackNotFound } from "./not-found.js";
import type { HeldStack, StackPlace } from "./place.js";

const RECENT_MS = 1000;

/** Never that of a recent checkpoint, so that no two have one hash. */
function timeAfter(previous: Date | undefined): Date {
  const lead = (previous?.getTime() ?? 0) - Date.now();
  return new Date(Date.now() + (lead >= 0 && lead < RECENT_MS ? lead + 1 : 0));
}

/** The checkpoint of a locked stack, and the one way to replace it. */
export class CheckpointWriter implements HeldStack {
  constructor(
    readonly place: StackPlace,
    readonly lock: HeldLock,
    public file: CheckpointFile,
    /** Unset after a write, until someone asks for it. */
    private parsed?: StateDocument,
  ) {}

  get document(): StateDocument {
    this.parsed ??= parseStateDocument(this.file.bytes, this.place.bucket.address(this.file.key));
    return this.parsed;
  }

  async format(source: Deployment, secrets?: SecretsManager, ref: StackRef = this.place.ref): Promise<Buffer> {
    const secretsProvider = secrets?.provider ?? source.secretsProvider;
    const manifest = manifestAt(timeAfter(updatedAt(this.document.deployment)));
    const document = { ...this.document, deployment: { ...source, secretsProvider, manifest } };
    return formatCheckpoint(ref.fullName, document, secrets);
  }

  /** `journal` is the one whose changes `deployment` holds. */
  async write(deployment: Deployment, secrets?: SecretsManager, journal: FoundJournal = emptyJournal()): Promise<void> {
    const next = await checkpoints.prepareCheckpoint(this.place, await this.format(deployment, secrets));
    await this.lock.verify();
    await markFolded(this.place, journal, hashOf(next.bytes));
    // If the lock is held after the mark, whoever takes it next knows of this write, and can make it void.
    await this.lock.verify();
    this.file = await checkpoints.replaceCheckpoint(this.place, this.file, next);
    this.parsed = undefined;
    await this.afterSaving(removeJournal(this.place, journal), "its journal was not removed");
  }

  /** After a transaction has replaced the checkpoint. */
  async reload(): Promise<void> {
    const file = await checkpoints.fetchCheckpoint(this.place);
    if (!file) throw await stackNotFound(this.place);
    this.file = file;
    this.parsed = undefined;
  }

  /** Resolves with the address of a copy that outlasts the next write. */
  async backUp(): Promise<string> {
    const { bucket } = this.place;
    await this.lock.verify();
    if (!checkpoints.keepsBackups(this.place)) return bucket.address(`${this.file.key}.bak`);
    const key = checkpoints.newBackupKey(this.place, this.file.key);
    await bucket.put(key, this.file.bytes);
    return bucket.address(key);
  }

  async addRecord(record: UpdateRecord | undefined): Promise<void> {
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
