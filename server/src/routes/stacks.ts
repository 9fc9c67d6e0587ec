import { isDeepStrictEqual } from "node:util";
import type { RenameExtras, StackDetails, SwapTagsRequest } from "@purlin/state/service-api";
import { isValidName } from "@purlin/support";
import { roleOn } from "../access/rights.js";
import { audit } from "../audit.js";
import type { Call } from "../call.js";
import { lockIdOf, route, STACK, type Route, type TextQuery } from "../http/route.js";
import * as schemas from "../http/schemas.js";
import { requiredPolicies } from "../policies.js";
import { Refusal } from "../refusal.js";
import { createStack, removeStack, renameStack, restoreStack } from "../stacks/lifecycle.js";
import { listStacks, referencesOf, searchResources, type StackSummary } from "../stacks/listing.js";
import { liveLock } from "../stacks/locks.js";
import { changeStack, findStack, holdStack, tagsOf, type Stack, type Tags } from "../stacks/rows.js";
import type { State } from "../state/model.js";
import { toSeconds } from "../time.js";

const { object, orNull, text } = schemas;
const PROJECT = "/api/stacks/:org/:project";
const STACKS_PER_PAGE = 100;

function namesOf(name: string): object {
  const [orgName, projectName, stackName] = name.split("/");
  return { orgName, projectName, stackName };
}

function describeStack({ caller }: Call, stack: Stack): object {
  const lock = liveLock(stack);
  const purlin: StackDetails = { revision: stack.revision, lock, role: roleOn(caller, stack.name)! };
  const isUpdating = lock && stack.active_update !== null;
  return {
    id: stack.id,
    ...namesOf(stack.name),
    tags: tagsOf(stack),
    version: stack.version,
    activeUpdate: stack.active_update ?? stack.last_update ?? "",
    currentOperation: isUpdating
      ? { kind: lock.operation, author: lock.actor, started: toSeconds(Date.parse(lock.since)) }
      : undefined,
    purlin,
  };
}

function summarize({ publicUrl }: Call, { id, name, resourceCount, lastUpdate }: StackSummary): object {
  // The Pulumi CLI reads a time of 0 as an update in progress.
  const time = lastUpdate?.status === "running" ? 0 : lastUpdate && toSeconds(lastUpdate.time);
  return { id, ...namesOf(name), resourceCount, lastUpdate: time, links: { self: `${publicUrl}/${name}` } };
}

function patternOf(organization: string | undefined, project: string | undefined): string {
  if (![organization, project].every((name) => !name || isValidName(name))) {
    throw new Refusal(400, "That is not the name of an organization or a project.");
  }
  return `${organization || "*"}/${project || "*"}/*`;
}

function hasTag({ tags }: StackSummary, { tagName, tagValue }: TextQuery): boolean {
  if (!tagName) return !tagValue || Object.values(tags).includes(tagValue);
  return Object.hasOwn(tags, tagName) && (!tagValue || tags[tagName] === tagValue);
}

async function setTags(call: Call, stack: Stack, tags: Tags): Promise<void> {
  await changeStack(call, stack, { tags: JSON.stringify(tags) });
  await audit(call, "stack.tag", stack.name, { names: Object.keys(tags).slice(0, 100) });
}

export const stackRoutes: readonly Route[] = [
  route({
    method: "GET",
    url: "/api/user/stacks",
    access: "signed-in",
    query: { ...schemas.mapOf(text), properties: { pageSize: schemas.digits } },
    async handle(call, { query }) {
      const pattern = patternOf(query.organization, query.project);
      const { items, next } = await listStacks(call, {
        pattern,
        after: query.continuationToken,
        limit: Number(query.pageSize) || STACKS_PER_PAGE,
      });
      return {
        stacks: items.filter((it) => hasTag(it, query)).map((it) => summarize(call, it)),
        continuationToken: next,
      };
    },
  }),
  route({
    method: "GET",
    url: "/api/team/resources",
    access: "signed-in",
    query: object({ q: text }, { after: text, limit: schemas.digits }),
    handle: (call, { query }) => searchResources(call, query.q!, { after: query.after, limit: Number(query.limit) }),
  }),
  route({
    method: "HEAD",
    url: PROJECT,
    access: "signed-in",
    async handle(call, { params }) {
      const { items } = await listStacks(call, { pattern: patternOf(params.org, params.project), limit: 1 });
      if (items.length === 0) throw new Refusal(404, "There is no such project.");
      return {};
    },
  }),
  route<{ stackName: string; tags?: Tags | null; state?: State | null; config?: unknown; teams?: string[] | null }>({
    method: "POST",
    url: PROJECT,
    access: "any-deployer",
    body: object(
      { stackName: text },
      { tags: orNull(schemas.tags), state: orNull(schemas.state), teams: orNull(schemas.listOf(text)) },
    ),
    large: true,
    repeatable: true,
    async handle(call, { params, body }) {
      if (body.config)
        throw new Refusal(400, "This server does not keep a stack's config. It stays in the stack's file.");
      if (body.teams?.length) throw new Refusal(400, "This server has no teams. Grant a role to a group instead.");
      await createStack(call, `${params.org}/${params.project}/${body.stackName}`, body);
      return {};
    },
  }),
  route({
    method: "GET",
    url: STACK,
    access: "reader",
    handle: async (call, { stack }) => describeStack(call, await findStack(call, stack)),
  }),
  route({
    method: "DELETE",
    url: STACK,
    access: "deployer",
    repeatable: true,
    handle(call, request) {
      const { force, purge } = request.query;
      return removeStack(call, request.stack, {
        lockId: lockIdOf(request),
        force: force === "true",
        purge: purge === "true",
      });
    },
  }),
  route({
    method: "POST",
    url: `${STACK}/restore`,
    access: "admin",
    repeatable: true,
    handle: (call, { stack }) => restoreStack(call, stack),
  }),
  route<{ newName?: string; newProject?: string; purlin?: RenameExtras }>({
    method: "POST",
    url: `${STACK}/rename`,
    access: "deployer",
    body: object(
      {},
      { newName: text, newProject: text, purlin: object({ state: schemas.state }, { record: schemas.record }) },
    ),
    large: true,
    repeatable: true,
    handle(call, request) {
      const { params, body } = request;
      const to = `${params.org}/${body.newProject || params.project}/${body.newName || params.stack}`;
      return renameStack(call, request.stack, to, { lockId: lockIdOf(request), given: body.purlin });
    },
  }),
  route<Tags>({
    method: "PATCH",
    url: `${STACK}/tags`,
    access: "deployer",
    body: schemas.tags,
    handle: async (call, { stack, body }) => setTags(call, await holdStack(call, stack), body),
  }),
  route<SwapTagsRequest>({
    method: "POST",
    url: `${STACK}/tags`,
    access: "deployer",
    body: object({ from: schemas.tags, to: schemas.tags }),
    async handle(call, { stack: name, body }) {
      const stack = await holdStack(call, name);
      if (isDeepStrictEqual(tagsOf(stack), body.to)) return;
      if (!isDeepStrictEqual(tagsOf(stack), body.from)) {
        throw new Refusal(409, "The tags have changed meanwhile.", { reason: "changed" });
      }
      await setTags(call, stack, body.to);
    },
  }),
  route({
    method: "GET",
    url: `${STACK}/references`,
    access: "reader",
    handle: async (call, { stack }) => (await referencesOf(call, [await findStack(call, stack)])).get(stack),
  }),
  route({
    method: "GET",
    url: `${STACK}/policypacks`,
    access: "deployer",
    handle: async (call, { stack }) => ({ requiredPolicies: await requiredPolicies(call, stack) }),
  }),
];
