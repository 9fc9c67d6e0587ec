// What a preview that nobody sees has found.
import type { Moves } from "@purlin/engine";
import type { StepInfo } from "@purlin/engine/events";
import { isProviderType, ROOT_STACK_TYPE, urnName, type Urn } from "@purlin/protocol/urn";
import type { ResourceState, Snapshot } from "@purlin/state/snapshot";
import type { OperationOptions, OperationResult } from "../operations/options.js";
import { withRenames, type Route } from "./route.js";

/** Previews the whole program on a state. */
export type Preview = (base: Snapshot, moves: Moves, onEvent: OperationOptions["onEvent"]) => Promise<OperationResult>;

export interface Sight {
  readonly declared: ReadonlySet<Urn>;
  /** For each resource of the state that the program still has, by its old URN. */
  readonly kept: ReadonlyMap<Urn, StepInfo>;
  /** In the order in which they were planned. */
  readonly created: readonly ResourceState[];
  readonly dropped: readonly ResourceState[];
  /** An `apply` did not run, and may still declare what looks dropped. */
  readonly isPartial: boolean;
  /** Why the preview may not have seen all of the program. */
  readonly failure: string | undefined;
}

/** After these a preview goes on to the end. They may be gone once the moves are known. */
const REFUSALS = ["engine/protected", "engine/policy-violation", "engine/shared-object"];

export function isDefaultProvider(urn: Urn, type: string): boolean {
  return isProviderType(type) && /^default(_|$)/.test(urnName(urn));
}

export function canMove({ urn, type, delete: isReplaced, external, viewOf }: ResourceState): boolean {
  return !isReplaced && !external && !viewOf && type !== ROOT_STACK_TYPE && !isDefaultProvider(urn, type);
}

export async function lookAhead(preview: Preview, snapshot: Snapshot, route: Route): Promise<Sight> {
  const base = withRenames(snapshot, route);
  const kept = new Map<Urn, StepInfo>();
  const created: ResourceState[] = [];
  const result = await preview(base, route.moves, (event) => {
    if (event.type !== "step-done" || !event.step.logical || !event.step.new) return;
    const { step } = event;
    if (step.old) kept.set(step.old.urn, step);
    else if (step.op === "create") created.push(event.step.new);
  });
  const errors = result.errors.filter(({ code = "" }) => !REFUSALS.includes(code));
  const reasons = errors.map(({ urn, message }) => (urn ? `${urnName(urn)}: ${message}` : message));
  const declared = new Set(result.preview?.urns);
  const isDropped = ({ urn }: ResourceState): boolean =>
    !kept.has(urn) && !declared.has(urn) && !route.displaced.has(urn);
  return {
    declared,
    kept,
    created: created.filter(canMove),
    dropped: base.resources.filter((resource) => canMove(resource) && isDropped(resource)),
    isPartial: result.preview?.postponedAnApply === true,
    failure: result.outcome === "cancelled" ? "It was cancelled." : reasons.join("\n") || undefined,
  };
}
