// An update that changes a stack on a service.
import { keyIdentity } from "@purlin/protocol/secrets-providers";
import { errorCode, isUserError, reword } from "@purlin/support";
import type { ShowId, Update, UpdateIntent, UpdateOutcome } from "../backend/model.js";
import { unwrittenResults } from "../backend/update.js";
import { manifestAt, type Deployment } from "../checkpoint/deployment.js";
import { SizeGuard } from "../journal/size-guard.js";
import type { SecretsManager } from "../secrets/model.js";
import type { WireDeployment } from "../service-api.js";
import type { Snapshot, StateChange } from "../snapshot/index.js";
import type { Hold } from "./hold.js";
import { ServiceJournal } from "./journal.js";
import { takeLease, type Lease } from "./lease.js";
import { saverFor, type Saver } from "./savers.js";
import { keyForOutages, UnsavedResults } from "./unsaved.js";
import { toWireDeployment } from "./wire.js";

export interface UpdateStart {
  readonly hold: Hold;
  /** As the service has it, but decrypted. */
  readonly base: Deployment;
  readonly baseBytes: number;
  readonly secrets: SecretsManager;
  readonly intent: UpdateIntent;
  /** Called when the service has a new state. */
  readonly onSaved: (state: WireDeployment) => void;
}

class ServiceUpdate {
  readonly journal: ServiceJournal;
  private readonly saver: Saver;

  constructor(
    private readonly start: UpdateStart,
    private readonly lease: Lease,
    private readonly unsaved: UnsavedResults,
  ) {
    const { base, secrets, hold } = start;
    this.saver = saverFor(lease, base, secrets);
    const keepLocally = (snapshot: Snapshot): Promise<void> => unsaved.keep(this.holding(snapshot));
    this.journal = new ServiceJournal(base.snapshot, this.saver, hold.stopper, keepLocally);
  }

  async finish(outcome: UpdateOutcome, showId: ShowId): Promise<Snapshot> {
    const { snapshot, notes } = await this.journal.end();
    try {
      const state = await toWireDeployment(this.holding(snapshot), this.start.secrets);
      if (!(await this.completeWithState(outcome, state))) {
        await this.saveTheRest(snapshot, notes);
        await this.lease.complete(outcome);
      }
      this.start.onSaved(state);
    } catch (cause) {
      this.lease.abandon();
      if (notes.length > 0) await this.unsaved.keep(this.holding(snapshot)).catch(() => undefined);
      if (!isUserError(cause)) throw cause;
      const fix = [cause.fix, ...this.whereResultsAre(showId)].filter(Boolean).join("\n");
      throw reword(cause, `The state could not be saved. ${cause.problem}`, { fix });
    }
    this.unsaved.discard();
    return snapshot;
  }

  /** Only Purlin's server takes the final state with the end of the update, and only if it fits into a request. */
  private async completeWithState(outcome: UpdateOutcome, state: WireDeployment): Promise<boolean> {
    if (!this.start.hold.place.isTeamServer) return false;
    try {
      await this.lease.complete(outcome, state);
      return true;
    } catch (error) {
      if (errorCode(error) === "backend/too-large") return false;
      throw error;
    }
  }

  private async saveTheRest(snapshot: Snapshot, notes: readonly StateChange[]): Promise<void> {
    const { base, secrets } = this.start;
    const hasNewKey = keyIdentity(base.secretsProvider) !== keyIdentity(secrets.provider);
    if (this.journal.failure !== undefined) await this.saver.saveWhole(snapshot);
    else if (notes.length > 0 || hasNewKey) await this.saver.save(notes);
  }

  private holding(snapshot: Snapshot): Deployment {
    return { ...this.start.base, snapshot, manifest: manifestAt(new Date()) };
  }

  private whereResultsAre(showId: ShowId): string[] {
    const { file } = this.unsaved;
    const kept = `The finished steps are kept in ${file}\nThe next run on this machine takes them up, unless the state changes first.`;
    return [...(file ? [kept] : []), ...unwrittenResults(this.journal.unwritten, showId)];
  }
}

export async function beginUpdate(start: UpdateStart): Promise<Update> {
  const { hold, base, secrets, intent } = start;
  const { stopper } = hold;
  const outageKey = await keyForOutages(secrets);
  stopper.signal.throwIfAborted();
  const lease = await takeLease(hold.place, intent, hold);
  if (stopper.signal.aborted) {
    await lease.complete({ result: "failed" });
    throw stopper.signal.reason;
  }
  const update = new ServiceUpdate(start, lease, new UnsavedResults(hold.place, lease, outageKey));
  let finishing: Promise<Snapshot> | undefined;
  return {
    base: base.snapshot,
    journal: new SizeGuard(update.journal, base.snapshot, start.baseBytes, (reason) => stopper.stop(reason)),
    service: lease.run,
    finish: (outcome, showId = ({ id }) => id) => (finishing ??= update.finish(outcome, showId)),
  };
}
