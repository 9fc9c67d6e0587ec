// Exports, imports and history.
import { REVISION_HEADER } from "@purlin/state/service-api";
import type { AddHistoryRequest, RewriteRevisionRequest, WriteStatesRequest } from "@purlin/state/service-api";
import type { Call } from "../call.js";
import { lockIdOf, route, STACK, type Route, type RouteRequest } from "../http/route.js";
import * as schemas from "../http/schemas.js";
import { Refusal } from "../refusal.js";
import { exportState, type WhichState } from "../stacks/exports.js";
import { latestConfig, listUpdates } from "../stacks/history.js";
import { addHistory, importState, rewriteRevision, writeStates } from "../stacks/imports.js";
import { holdForChange } from "../stacks/locks.js";
import { listRevisions } from "../stacks/revisions.js";
import { findStack } from "../stacks/rows.js";
import type { State } from "../state/model.js";
import { gzipJson } from "../state/packing.js";

const { digits, object, state, text } = schemas;

/** Recent releases of the Pulumi CLI name their command. */
const EDITING_COMMAND = /cmd=\S*(state|change-secrets-provider)/;

async function sendState(call: Call, request: RouteRequest<unknown, unknown>, which: WhichState): Promise<unknown> {
  const { reply, raw } = request;
  const exported = await exportState(call, request.stack, which);
  reply.header(REVISION_HEADER, exported.revision);
  if (!/\bgzip\b/.test(String(raw.headers["accept-encoding"]))) return exported.state;
  reply.type("application/json").header("content-encoding", "gzip");
  return gzipJson(exported.state);
}

export const stateRoutes: readonly Route[] = [
  route({
    method: "GET",
    url: `${STACK}/export`,
    access: "reader",
    handle: (call, request) => sendState(call, request, {}),
  }),
  route({
    method: "GET",
    url: `${STACK}/export/:version`,
    access: "reader",
    handle: (call, request) => sendState(call, request, { version: Number(request.params.version) }),
  }),
  route<State>({
    method: "POST",
    url: `${STACK}/import`,
    access: "deployer",
    body: state,
    large: true,
    repeatable: true,
    handle(call, request) {
      const isEdit = EDITING_COMMAND.test(request.raw.headers["user-agent"] ?? "");
      return importState(call, request.stack, request.body, { lockId: lockIdOf(request), isEdit });
    },
  }),
  route<WriteStatesRequest>({
    method: "POST",
    url: "/api/team/states",
    access: "any-deployer",
    body: object({
      writes: {
        ...schemas.listOf(object({ stack: text, lock: text, state }, { record: schemas.record })),
        maxItems: 2,
      },
    }),
    large: true,
    repeatable: true,
    handle: (call, { body }) => writeStates(call, body.writes),
  }),
  route({
    method: "GET",
    url: `${STACK}/updates`,
    access: "reader",
    query: object({}, { pageSize: digits, page: digits }),
    async handle(call, { stack, query }) {
      const page = { pageSize: Number(query.pageSize), page: Number(query.page) };
      return { updates: await listUpdates(call, await findStack(call, stack), page) };
    },
  }),
  route({
    method: "GET",
    url: `${STACK}/updates/latest`,
    access: "reader",
    async handle(call, request) {
      const stack = await findStack(call, request.stack);
      const [latest] = await listUpdates(call, stack, { pageSize: 1 });
      if (!latest) throw new Refusal(404, `Stack ${stack.name} has never been updated.`);
      return { info: { ...latest, config: await latestConfig(call, stack) } };
    },
  }),
  route<AddHistoryRequest>({
    method: "POST",
    url: `${STACK}/history`,
    access: "deployer",
    body: object({ update: schemas.pastUpdate }, { state }),
    large: true,
    async handle(call, request) {
      await addHistory(call, await holdForChange(call, request.stack, lockIdOf(request)), request.body);
    },
  }),
  route({
    method: "GET",
    url: `${STACK}/revisions`,
    access: "reader",
    handle: async (call, { stack }) => listRevisions(call, await findStack(call, stack)),
  }),
  route({
    method: "GET",
    url: `${STACK}/revisions/:revision`,
    access: "reader",
    handle: (call, request) => sendState(call, request, { revision: Number(request.params.revision) }),
  }),
  route<RewriteRevisionRequest>({
    method: "PUT",
    url: `${STACK}/revisions/:revision`,
    access: "deployer",
    body: object({ state }, { config: schemas.config }),
    large: true,
    async handle(call, request) {
      const stack = await holdForChange(call, request.stack, lockIdOf(request));
      await rewriteRevision(call, stack, Number(request.params.revision), request.body);
    },
  }),
];
