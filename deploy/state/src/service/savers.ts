// The two ways to save an update's steps: journal entries, or whole checkpoints where a service takes no journal.
import { keyIdentity } from "@purlin/protocol/secrets-providers";
import { encodeDeployment, manifestAt, type Deployment } from "../checkpoint/deployment.js";
import { withoutExtension } from "../checkpoint/extensions.js";
import { encodeResource } from "../checkpoint/resources.js";
import { encodeEncrypted } from "../checkpoint/sealing.js";
import type { WriteSecret } from "../checkpoint/values.js";
import type { SecretsManager } from "../secrets/model.js";
import { Replayer, type ResourceState, type Snapshot, type StateChange } from "../snapshot/index.js";
import { sendInParts } from "./in-parts.js";
import { JournalTranslator, type Entry } from "./journal-entries.js";
import type { Lease } from "./lease.js";
import { toWireDeployment } from "./wire.js";

const MOST_ENTRIES = 1000;

export interface Saver {
  /** Resolves when the service has them. After a failure, only `saveWhole` may follow. */
  save(changes: readonly StateChange[]): Promise<void>;
  saveWhole(snapshot: Snapshot): Promise<void>;
}

/** `base` names the key that the service has it under, and its snapshot is decrypted. */
export function saverFor(lease: Lease, base: Deployment, secrets: SecretsManager): Saver {
  return lease.takesJournal ? journalSaver(lease, base, secrets) : checkpointSaver(lease, base, secrets);
}

function checkpointSaver(lease: Lease, base: Deployment, secrets: SecretsManager): Saver {
  const replayer = new Replayer(base.snapshot);
  const saveWhole = async (snapshot: Snapshot): Promise<void> => {
    const state = await toWireDeployment({ ...base, snapshot, manifest: manifestAt(new Date()) }, secrets);
    await lease.call("PATCH", "checkpoint", { ...state, isInvalid: false });
  };
  return {
    save(changes) {
      for (const change of changes) replayer.apply(change);
      return saveWhole(replayer.snapshot());
    },
    saveWhole,
  };
}

function journalSaver(lease: Lease, base: Deployment, secrets: SecretsManager): Saver {
  const isStored = keyIdentity(base.secretsProvider) === keyIdentity(secrets.provider);
  const translator = new JournalTranslator(base.snapshot, isStored);
  const requiresByteString = base.carried.features.includes("byteString") || undefined;
  let lastSequenceId = 0;

  function encodeEntry({ state, operation, newSnapshot, ...fields }: Entry, writeSecret: WriteSecret): object {
    const encode = (resource: ResourceState): object => encodeResource(withoutExtension(resource), writeSecret);
    const newBase = newSnapshot && { ...base, snapshot: newSnapshot, secretsProvider: secrets.provider };
    return {
      version: 1,
      sequenceID: ++lastSequenceId,
      ...fields,
      state: state && encode(state),
      operation: operation && { type: operation.type, resource: encode(operation.resource) },
      newSnapshot: newBase && encodeDeployment(newBase, writeSecret).deployment,
      requiresByteString,
    };
  }

  async function send(entries: readonly Entry[]): Promise<void> {
    const encoded = await encodeEncrypted(secrets.provider, secrets, (writeSecret) => {
      return entries.map((entry) => encodeEntry(entry, writeSecret));
    });
    for (let start = 0; start < encoded.length; start += MOST_ENTRIES) {
      const batch = encoded.slice(start, start + MOST_ENTRIES);
      await sendInParts(batch, (part) => lease.call("PATCH", "journalentries", { entries: part }));
    }
  }

  return {
    save: (changes) => send(translator.translate(changes)),
    saveWhole: (snapshot) => send(translator.overwrite(snapshot)),
  };
}
