// One update or preview on a service, from its creation to its end.
import { errorCode, escapeControls, messageOf } from "@purlin/support";
import type { ServiceRun, UpdateIntent, UpdateOutcome } from "../backend/model.js";
import { UserError } from "../error-codes.js";
import type { CompleteUpdateExtras } from "../service-api.js";
import type { Method } from "./client.js";
import { EventSender } from "./events.js";
import { heartbeat, type Hold } from "./hold.js";
import type { ServicePlace } from "./place.js";
import { toRequiredPolicy, type WirePolicy } from "./policies.js";
import { fetchStack } from "./read.js";
import { lockLost, refusalOf } from "./refusal.js";
import { toWireConfig } from "./wire.js";

const LEASE_SECONDS = 300;
/** A renewal is also how a run finds that it was cancelled. */
const RENEWAL_MS = 5000;
const LEASE_GONE = [401, 403, 404, 409];

interface Created {
  readonly updateID: string;
  readonly requiredPolicies?: readonly WirePolicy[] | null;
  readonly messages?: readonly { readonly message: string }[] | null;
}

interface Started {
  readonly version: number;
  readonly token: string;
  readonly journalVersion?: number;
}

export class Lease {
  readonly run: ServiceRun;
  readonly version: number;
  readonly takesJournal: boolean;
  private token: string;
  private readonly events = new EventSender((events) => this.call("POST", "events/batch", { events }));
  private readonly endRenewals: () => void;

  constructor(
    private readonly place: ServicePlace,
    private readonly path: string,
    { updateID, requiredPolicies }: Created,
    started: Started,
    /** A preview has none. */
    private readonly hold: Hold | undefined,
  ) {
    this.version = started.version;
    this.token = started.token;
    this.takesJournal = (started.journalVersion ?? 0) >= 1;
    this.endRenewals = hold?.lock ? () => {} : heartbeat(RENEWAL_MS, () => this.renew());
    const page = hold ? `updates/${started.version}` : `previews/${encodeURIComponent(updateID)}`;
    this.run = {
      link: place.consoleUrl && `${place.consoleUrl}/${place.ref.fullName}/${page}`,
      requiredPolicies: (requiredPolicies ?? []).map((policy) => toRequiredPolicy(place.client, policy)),
      sendEvent: (event) => this.events.add(event),
    };
  }

  /** Its address below the stack's, such as `update/ID`. */
  get route(): string {
    return this.path.slice(this.place.path.length + 1);
  }

  async call<Answer>(method: Method, route: string, body: object, once = false): Promise<Answer> {
    try {
      return await this.place.client.call<Answer>(method, `${this.path}/${route}`, { body, lease: this.token, once });
    } catch (error) {
      const refusal = refusalOf(error);
      throw refusal && LEASE_GONE.includes(refusal.statusCode) ? lockLost(refusal) : error;
    }
  }

  async complete({ result, resourceChanges }: UpdateOutcome, state?: CompleteUpdateExtras["state"]): Promise<void> {
    const status = result === "succeeded" ? "succeeded" : "failed";
    await this.events.flush();
    this.endRenewals();
    const purlin = this.place.isTeamServer ? { resourceChanges, state } : undefined;
    await this.call("POST", "complete", { status, purlin }).catch(async (error: unknown) => {
      // An earlier try may have ended the update, and the lease with it. Purlin's server knows a repeat for what it is,
      // so there a refusal means that it gave up on the update, and has not got this state.
      if (this.place.isTeamServer || !refusalOf(error)?.isRepeat) throw error;
      if ((await this.place.client.call<{ status: string }>("GET", this.path)).status !== status) throw error;
    });
  }

  /** For a run that cannot complete. */
  abandon(): void {
    this.endRenewals();
    this.events.discard();
  }

  private async renew(): Promise<void> {
    try {
      const renewed = await this.call<{ token?: string }>("POST", "renew_lease", { duration: LEASE_SECONDS }, true);
      this.token = renewed.token || this.token;
    } catch (error) {
      if (errorCode(error) === "state/lock-lost") this.hold?.stopper.stop(error);
    }
  }
}

/** Running without the values would deploy something else than the Pulumi CLI does. */
async function refuseRemoteConfig(place: ServicePlace): Promise<void> {
  const environment = place.isTeamServer ? undefined : (await fetchStack(place)).config?.environment;
  if (!environment) return;
  throw new UserError(`The stack's config is in the environment ${environment}, and Purlin reads no environments.`, {
    code: "backend/unsupported",
    fix: `Move the values to Pulumi.${place.ref.name}.yaml with the Pulumi CLI.`,
  });
}

function routeFor(kind: string, dryRun: boolean): string {
  if (kind === "refresh" || kind === "destroy") return kind;
  return dryRun ? "preview" : "update";
}

/** With no hold, it is a preview. */
export async function takeLease(place: ServicePlace, intent: UpdateIntent, hold?: Hold): Promise<Lease> {
  const { client, ref, isTeamServer } = place;
  await refuseRemoteConfig(place);
  const route = `${place.path}/${routeFor(intent.kind, !hold)}`;
  const body = {
    name: ref.project,
    runtime: intent.runtime ?? "nodejs",
    options: { dryRun: !hold },
    config: toWireConfig(intent.config),
    metadata: { message: intent.message ?? "", environment: intent.environment ?? {} },
    purlin: isTeamServer && hold ? { kind: intent.kind } : undefined,
  };
  const created = await client.call<Created>("POST", route, { body });
  for (const { message } of created.messages ?? []) client.context.notice?.(escapeControls(message));
  const path = `${route}/${encodeURIComponent(created.updateID)}`;
  const start = (): Promise<Started> => client.call("POST", path, { body: { journalVersion: 1 }, lock: hold?.lock });
  return new Lease(place, path, created, await (hold ? hold.start(start) : start()), hold);
}

/** A preview that the service never hears the end of has changed nothing. */
export async function endPreview(place: ServicePlace, lease: Lease, outcome: UpdateOutcome): Promise<void> {
  await lease.complete(outcome).catch((error: unknown) => {
    place.client.context.notice?.(`The service was not told how the preview ended. ${messageOf(error)}`);
  });
}
