// Reads one stack of a service.
import { isObject, isUserError, reword, type JsonObject } from "@purlin/support";
import type { HistoryEntry, HistoryQuery } from "../backend/model.js";
import { noSuchStack } from "../backend/not-found.js";
import { decodeDeployment, type Deployment } from "../checkpoint/deployment.js";
import { secretsProviderIn } from "../checkpoint/migration.js";
import { readStateJson } from "../checkpoint/state-json.js";
import { UserError } from "../error-codes.js";
import type { StackDetails, WireUpdate } from "../service-api.js";
import { listStacks } from "./names.js";
import type { ServicePlace } from "./place.js";
import { unlessStatus } from "./refusal.js";
import { fromWireUpdate, ownKey } from "./wire.js";

export interface StackInfo {
  readonly version: number;
  readonly tags?: Readonly<Record<string, string>> | null;
  readonly activeUpdate?: string;
  readonly currentOperation?: { readonly kind: string; readonly author: string; readonly started: number } | null;
  /** Set if the stack's config is kept in an environment of the service. */
  readonly config?: { readonly environment?: string } | null;
  readonly purlin?: StackDetails;
}

export async function stackNotFound({ client, ref }: ServicePlace): Promise<UserError> {
  const listing = listStacks(client, { organization: ref.organization, project: ref.project });
  const others = (await unlessStatus([400, 403, 404], listing)) ?? [];
  const names = others.map((other) => other.ref.name);
  return noSuchStack(ref.name, client.address, names);
}

export function findStack({ client, path }: ServicePlace): Promise<StackInfo | undefined> {
  return unlessStatus([404], client.call<StackInfo>("GET", path));
}

export async function fetchStack(place: ServicePlace): Promise<StackInfo> {
  const info = await findStack(place);
  if (info) return info;
  throw await stackNotFound(place);
}

export function isHeld(info: StackInfo | undefined): boolean {
  return Boolean(info?.purlin?.lock ?? info?.currentOperation);
}

/** A service may have several addresses, and an earlier state may be from before a rename. The key is the same. */
function pointAtOwnKey(place: ServicePlace, deployment: unknown, isEarlier: boolean): void {
  const provider = secretsProviderIn(deployment);
  if (provider?.type !== "service" || !isObject(provider.state)) return;
  const { state } = provider;
  const own = ownKey(place).state!;
  const hasOwnName = ["owner", "project", "stack"].every((field) => state[field] === own[field]);
  if (hasOwnName || isEarlier) Object.assign(state, own);
}

/** `earlier` is the route of a past state, such as `export/3`. Resolves with nothing if there is no such state. */
export async function findDeployment(place: ServicePlace, earlier?: string): Promise<Deployment | undefined> {
  const path = `${place.path}/${earlier ?? "export"}`;
  const bytes = await unlessStatus([404], place.client.callForBytes("GET", path));
  if (!bytes) return undefined;
  const file = place.client.address + path;
  const json: JsonObject = readStateJson(bytes, file);
  pointAtOwnKey(place, json.deployment, earlier !== undefined);
  try {
    // Pulumi's service gives a stack that was never updated no version.
    return decodeDeployment({ ...json, version: json.version || 3 }, json.deployment);
  } catch (error) {
    throw isUserError(error) ? reword(error, error.problem, { at: { file }, fix: error.fix }) : error;
  }
}

export async function fetchDeployment(place: ServicePlace): Promise<Deployment> {
  const deployment = await findDeployment(place);
  if (deployment) return deployment;
  throw await stackNotFound(place);
}

export async function deploymentAt(place: ServicePlace, version: number): Promise<Deployment> {
  const deployment = version >= 1 ? await findDeployment(place, `export/${version}`) : undefined;
  if (deployment) return deployment;
  throw new UserError(`The history of stack ${place.ref.name} has no state for version ${version}.`, {
    code: "stack/no-version",
    fix: "See `purlin stack history`.",
  });
}

const HISTORY_PAGE_SIZE = 100;

export async function fetchHistory(place: ServicePlace, query: HistoryQuery = {}): Promise<HistoryEntry[]> {
  const fetchPage = async (pageSize: number, page: number): Promise<HistoryEntry[]> => {
    const options = { query: { pageSize, page } };
    const { updates } = await place.client.call<{ updates?: WireUpdate[] }>("GET", `${place.path}/updates`, options);
    return (updates ?? []).map(fromWireUpdate);
  };
  if (query.pageSize) return fetchPage(query.pageSize, Math.max(query.page ?? 1, 1));
  // An update that starts meanwhile moves an entry to the next page.
  const byVersion = new Map<number, HistoryEntry>();
  for (let page = 1; ; page++) {
    const entries = await fetchPage(HISTORY_PAGE_SIZE, page);
    for (const entry of entries) byVersion.set(entry.version, entry);
    if (entries.length < HISTORY_PAGE_SIZE) return [...byVersion.values()];
  }
}
