// In place of a lock on a service that has none: each write first checks that nobody else has written.
import { setTimeout as sleep } from "node:timers/promises";
import { escapeControls } from "@purlin/support";
import type { CancelOutcome, LockOptions, StackRef } from "../backend/model.js";
import { secretsProviderIn } from "../checkpoint/migration.js";
import { UserError } from "../error-codes.js";
import type { WireDeployment } from "../service-api.js";
import { lockedBy, Stopper, waitForStack, type Hold, type StateSave } from "./hold.js";
import { placeOn, type ServicePlace } from "./place.js";
import { fetchStack, findStack, type StackInfo } from "./read.js";
import { refusalOf, unlessStatus } from "./refusal.js";
import { ownKey } from "./wire.js";

const IMPORT_POLL_MS = 200;

function describeHolder({ currentOperation }: StackInfo): string | undefined {
  if (!currentOperation) return undefined;
  const { author, kind, started } = currentOperation;
  return escapeControls(`${author} (${kind}, since ${new Date(started * 1000).toISOString()})`);
}

export function overtaken({ ref }: ServicePlace): UserError {
  return new UserError(`Another run changed ${ref.name} after this one had read it. This one changed nothing.`, {
    code: "stack/overtaken",
    fix: "Run the command again.",
  });
}

async function importState({ client, path }: ServicePlace, state: WireDeployment): Promise<void> {
  const { updateId } = await client.call<{ updateId: string }>("POST", `${path}/import`, { body: state });
  for (;;) {
    const { status } = await client.call<{ status: string }>("GET", `${path}/update/${encodeURIComponent(updateId)}`);
    if (status === "succeeded") return;
    if (status === "failed" || status === "cancelled") {
      throw new UserError(`${client.address} did not take the state: its import ${status}.`, { code: "state/unsaved" });
    }
    await sleep(IMPORT_POLL_MS);
  }
}

class VersionWatch implements Hold {
  readonly stopper = new Stopper();

  constructor(
    public place: ServicePlace,
    private version: number,
    private readonly options: LockOptions,
  ) {}

  async start<Started extends { readonly version: number }>(send: () => Promise<Started>): Promise<Started> {
    await this.verify();
    const started = await send().catch(async (error: unknown) => {
      if (refusalOf(error)?.statusCode !== 409) throw error;
      await this.verify();
      throw lockedBy(this.place, "another update.");
    });
    if (started.version !== this.version + 1) this.stopper.stop(overtaken(this.place));
    this.version = started.version;
    return started;
  }

  async isUnchangedSince(version: number): Promise<boolean> {
    return this.version === version;
  }

  /** The other stack goes first. It is the one that gains resources, so a crash in between loses none. */
  async save({ state }: Omit<StateSave, "hold">, other?: StateSave): Promise<string> {
    const { client, path } = this.place;
    await this.verify();
    if (other) {
      await other.hold.save(other);
      await this.verify();
    }
    const previous = `${client.address}${path}/export/${this.version}`;
    await importState(this.place, state);
    this.version = (await fetchStack(this.place)).version;
    return previous;
  }

  /** The service changes the URNs that it can see. The import is for those inside secrets. */
  async rename(to: StackRef, state: WireDeployment): Promise<void> {
    const renamed = placeOn(this.place, to);
    await this.verify();
    const body = { newName: to.name, newProject: to.project };
    await this.place.client.call("POST", `${this.place.path}/rename`, { body }).catch(async (error: unknown) => {
      const refusal = refusalOf(error);
      const wasDone = refusal?.isRepeat && refusal.statusCode === 404 && (await findStack(renamed));
      if (!wasDone) throw error;
    });
    this.place = renamed;
    this.version = (await fetchStack(renamed)).version;
    const provider = secretsProviderIn(state.deployment);
    if (provider?.type === "service") provider.state = { ...(provider.state as object), ...ownKey(renamed).state };
    await this.save({ state });
  }

  async remove(): Promise<void> {
    await this.verify();
    await unlessStatus([404], this.place.client.call("DELETE", this.place.path, { query: { force: true } }));
  }

  async release(): Promise<void> {}

  private async verify(): Promise<void> {
    if ((await versionOnceIdle(this.place, this.options)) !== this.version) throw overtaken(this.place);
  }
}

async function versionOnceIdle(place: ServicePlace, options: LockOptions): Promise<number> {
  let version = 0;
  await waitForStack(place, options, async () => {
    const info = await fetchStack(place);
    version = info.version;
    return describeHolder(info);
  });
  return version;
}

export async function watchVersion(place: ServicePlace, options: LockOptions): Promise<Hold> {
  return new VersionWatch(place, await versionOnceIdle(place, options), options);
}

/** Its run finds out when its next call is refused, and keeps the results of its work in flight on its own disk. */
export async function cancelUpdate({ client, path }: ServicePlace, info: StackInfo): Promise<CancelOutcome[]> {
  const owner = describeHolder(info);
  if (!owner || !info.activeUpdate) return [];
  const cancelling = client.call("POST", `${path}/update/${encodeURIComponent(info.activeUpdate)}/cancel`);
  await unlessStatus([409], cancelling);
  return [{ owner, action: "lock-removed" }];
}
