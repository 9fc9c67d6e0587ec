// Runs a resource's migrations one after another, each on what the one before has left.
import type { StateMigrationRequestInit, StateMigrationResponse } from "@purlin/protocol/messages";
import { isRpcError } from "@purlin/protocol/rpc";
import type { Urn } from "@purlin/protocol/urn";
import { resourceFromPlainJson, resourceToPlainJson } from "@purlin/state";
import type { ResourceState } from "@purlin/state/snapshot";
import { isUserError, messageOf } from "@purlin/support";
import { isUnchanged } from "../planner/unchanged.js";
import { accountFor, type Subtree } from "./accounting.js";
import { refusal } from "./refusal.js";

export type Migration = (request: StateMigrationRequestInit) => Promise<StateMigrationResponse>;

/** Resolves with nothing if the resources end as they began. */
export async function runMigrations(
  migrations: readonly Migration[],
  urn: Urn,
  saved: readonly ResourceState[],
): Promise<Subtree | undefined> {
  let resources = saved;
  const latestUrns = new Map(saved.map((state) => [state.urn, state.urn]));
  for (const migration of migrations) {
    const result = await runMigration(migration, urn, resources);
    if (!result) continue;
    resources = result.resources;
    for (const [first, latest] of latestUrns) latestUrns.set(first, result.successors.get(latest)?.urn ?? latest);
  }

  const byUrn = new Map(resources.map((state) => [state.urn, state]));
  const moves = [...latestUrns].filter(([first, latest]) => first !== latest);
  const [reused] = moves.find(([first]) => byUrn.has(first)) ?? [];
  if (reused) throw refusal(`gave the URN ${reused} to another resource`);
  const isKept = (state: ResourceState): boolean => byUrn.has(state.urn) && isUnchanged(state, byUrn.get(state.urn)!);
  if (resources.length === saved.length && saved.every(isKept)) return undefined;
  return { resources, successors: new Map(moves.map(([first, latest]) => [first, byUrn.get(latest)!])) };
}

async function runMigration(
  migration: Migration,
  urn: Urn,
  given: readonly ResourceState[],
): Promise<Subtree | undefined> {
  const oldState = Buffer.from(JSON.stringify(given.map(resourceToPlainJson)));
  const { newState, successors } = await migration({ urn, oldState }).catch((error: unknown) => {
    throw isRpcError(error) ? refusal(`failed: ${error.message.replace(/\.$/, "")}`) : error;
  });
  if (newState) return accountFor(given, readResources(newState), successors);
  if (Object.keys(successors).length > 0) throw refusal("named successors, but returned no `newState`");
  return undefined;
}

function readResources(bytes: Uint8Array): ResourceState[] {
  let list: unknown;
  try {
    list = JSON.parse(Buffer.from(bytes).toString());
  } catch {
    // The parser's message quotes the text, which has secrets in the clear.
  }
  if (!Array.isArray(list)) throw refusal("returned a `newState` that is not a list of resources");
  return list.map((json: unknown, index) => {
    try {
      return resourceFromPlainJson(json);
    } catch (error) {
      const problem = isUserError(error) ? error.problem : messageOf(error);
      throw refusal(`returned a resource that is not valid, at index ${index}`, problem);
    }
  });
}
