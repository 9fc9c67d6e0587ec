import type { CompleteUpdateExtras, CreateUpdateExtras, WireUpdate } from "@purlin/state/service-api";
import { lockIdOf, route, STACK, type Route } from "../http/route.js";
import * as schemas from "../http/schemas.js";
import { requiredPolicies } from "../policies.js";
import type { EndStatus } from "../stacks/ending.js";
import { EVENTS_PER_PAGE, listEvents, saveEvents, type EngineEvent } from "../stacks/events.js";
import { findUpdate } from "../stacks/history.js";
import { findStack, type Tags } from "../stacks/rows.js";
import * as updates from "../stacks/updates.js";
import type { State } from "../state/model.js";
import type { JournalEntry } from "../state/replay.js";

const { count, counts, listOf, object, orNull, text } = schemas;
const KINDS = ["update", "preview", "refresh", "destroy"];
/** The kind in the path means nothing. The Pulumi CLI itself sends any. */
const UPDATE = `${STACK}/:kind(^(?:${KINDS.join("|")}|resource-import)$)/:update`;
const JOURNAL_VERSION = 1;

interface CreateUpdateRequest {
  readonly config?: WireUpdate["config"];
  readonly options?: { readonly dryRun?: boolean };
  readonly metadata?: Pick<WireUpdate, "message" | "environment">;
  readonly purlin?: CreateUpdateExtras;
}

function creationOf(kind: string): Route {
  return route<CreateUpdateRequest>({
    method: "POST",
    url: `${STACK}/${kind}`,
    access: "deployer",
    body: object(
      {},
      {
        config: schemas.config,
        options: object({}, { dryRun: schemas.flag }),
        metadata: object({}, { message: text, environment: schemas.environment }),
        purlin: object({}, { kind: schemas.label }),
      },
    ),
    large: true,
    repeatable: true,
    async handle(call, { stack, body: { config, options, metadata, purlin } }) {
      const updateID = await updates.createUpdate(call, stack, {
        kind: purlin?.kind ?? kind,
        dryRun: kind === "preview" || options?.dryRun === true,
        message: metadata?.message,
        environment: metadata?.environment,
        config: config ?? {},
      });
      return { updateID, requiredPolicies: await requiredPolicies(call, stack) };
    },
  });
}

export const updateRoutes: readonly Route[] = [
  ...KINDS.map(creationOf),
  route<{ tags?: Tags | null; journalVersion?: number }>({
    method: "POST",
    url: UPDATE,
    access: "deployer",
    body: object({}, { tags: orNull(schemas.tags), journalVersion: count }),
    async handle(call, request) {
      const { tags, journalVersion = 0 } = request.body;
      const started = await updates.startUpdate(call, request.stack, request.params.update!, {
        lockId: lockIdOf(request),
        tags,
      });
      return { ...started, journalVersion: Math.min(journalVersion, JOURNAL_VERSION) };
    },
  }),
  route({
    method: "GET",
    url: UPDATE,
    access: "reader",
    async handle(call, { stack, params }) {
      const { status } = await findUpdate(call, await findStack(call, stack), params.update!);
      return { status, events: [] };
    },
  }),
  route({
    method: "GET",
    url: `${UPDATE}/events`,
    access: "reader",
    query: object({}, { continuationToken: { type: "string", pattern: "^\\d{1,13}$" } }),
    async handle(call, { params, query, stack: name }) {
      const stack = await findStack(call, name);
      const update = await findUpdate(call, stack, params.update!);
      const events = await listEvents(call, stack, update, Number(query.continuationToken ?? -1));
      return {
        events,
        continuationToken: events.length === EVENTS_PER_PAGE ? String(events.at(-1)!.sequence) : undefined,
      };
    },
  }),
  route({
    method: "POST",
    url: `${UPDATE}/cancel`,
    access: "deployer",
    handle: (call, { stack, params }) => updates.cancelUpdate(call, stack, params.update!),
  }),
  route({
    method: "POST",
    url: `${UPDATE}/renew_lease`,
    access: "lease",
    handle: (call, { params }) => updates.renewLease(call, params.update!),
  }),
  route<State>({
    method: "PATCH",
    url: `${UPDATE}/checkpoint`,
    access: "lease",
    body: schemas.state,
    large: true,
    handle: (call, { params, body }) => updates.saveCheckpoint(call, params.update!, body),
  }),
  route<{ entries?: JournalEntry[] | null }>({
    method: "PATCH",
    url: `${UPDATE}/journalentries`,
    access: "lease",
    body: object({}, { entries: orNull(listOf(schemas.journalEntry)) }),
    large: true,
    handle: (call, { params, body }) => updates.saveJournalEntries(call, params.update!, body.entries ?? []),
  }),
  route<{ events: EngineEvent[] | null }>({
    method: "POST",
    url: `${UPDATE}/events/batch`,
    access: "lease",
    body: object({
      events: orNull(
        listOf(object({ sequence: count }, { summaryEvent: orNull(object({}, { resourceChanges: counts })) })),
      ),
    }),
    large: true,
    handle: (call, { params, body }) => saveEvents(call, params.update!, body.events ?? []),
  }),
  route<{ status: EndStatus; purlin?: CompleteUpdateExtras }>({
    method: "POST",
    url: `${UPDATE}/complete`,
    access: "lease",
    body: object(
      { status: { type: "string", enum: ["succeeded", "failed", "cancelled"] } },
      { purlin: object({}, { resourceChanges: counts, state: schemas.state }) },
    ),
    large: true,
    handle: (call, { params, body }) =>
      updates.completeUpdate(call, params.update!, { ...body.purlin, status: body.status }),
  }),
];
