import { inspect, type InspectOptions } from "node:util";
import type { Resource } from "../resource/resource.js";
import type { Failure } from "../scope/failures.js";
import { unknown } from "./unknown.js";

/** Never changed once made, so that a chain of Outputs shares one set. */
export type Dependencies = ReadonlySet<Resource>;

export const NO_DEPENDENCIES: Dependencies = new Set();

interface PeekOptions {
  onState?: (state: OutputState) => void;
}

/** All there is to know about a settled Output. Its promise never rejects: a failure is part of the record. */
export class OutputState {
  constructor(
    /** When not `known`, this is `unknown` or a structure that holds it. */
    readonly value: unknown,
    readonly known: boolean,
    readonly secret: boolean,
    readonly dependencies: Dependencies,
    readonly failure: Failure | undefined,
  ) {}

  [inspect.custom](_depth: number, options: PeekOptions): string {
    options.onState?.(this);
    return "[OutputState]";
  }
}

/** The state if it has arrived. Only `inspect` can look into a promise, and this way no Output pays for it. */
export function peek(promise: Promise<OutputState>): OutputState | undefined {
  let found: OutputState | undefined;
  const options: InspectOptions & PeekOptions = {
    depth: 1,
    customInspect: true,
    onState: (state) => (found ??= state),
  };
  inspect(promise, options);
  return found;
}

export function settled(value: unknown, known: boolean, secret: boolean, dependencies: Dependencies): OutputState {
  return new OutputState(value, known, secret, dependencies, undefined);
}

export function plainState(value: unknown): OutputState {
  return settled(value, true, false, NO_DEPENDENCIES);
}

export function failedState(failure: Failure): OutputState {
  return new OutputState(unknown, false, false, NO_DEPENDENCIES, failure);
}

export function union(left: Dependencies, right: Dependencies): Dependencies {
  if (left === right || right.size === 0) return left;
  if (left.size === 0) return right;
  return new Set([...left, ...right]);
}

/** The state of `inner`, which was computed from the value of `outer`. */
export function derivedFrom(outer: OutputState, inner: OutputState): OutputState {
  if (inner.failure) return inner;
  const dependencies = union(outer.dependencies, inner.dependencies);
  return settled(inner.value, inner.known, outer.secret || inner.secret, dependencies);
}

/** What an Output is sure to wait for, as far as is known without running any callback. */
export type Origin = Resource | readonly Origin[] | undefined;

export function resourcesOf(origin: Origin): Set<Resource> {
  const resources = new Set<Resource>();
  const origins = new Set<Origin>([origin]);
  for (const next of origins) {
    if (Array.isArray(next)) next.forEach((member: Origin) => origins.add(member));
    else if (next) resources.add(next as Resource);
  }
  return resources;
}
