import { builtInKind, hasMarker, isThenable, setEntry } from "../markers.js";
import type { Resource } from "../resource/resource.js";
import { nestingProblem, quoteTrail, step, type Trail } from "../trail.js";
import { isOutput, originOf, OutputImpl, outputOfPromise, stateOf } from "./output.js";
import { NO_DEPENDENCIES, settled, type Dependencies, type OutputState } from "./state.js";
import { isUnknown, unknown } from "./unknown.js";

type Container = Record<string, unknown>;
type Slot = readonly [key: string, output: OutputImpl];

function joinDependencies(states: readonly OutputState[]): Dependencies {
  const sets = new Set(states.map((state) => state.dependencies).filter((set) => set.size > 0));
  if (sets.size <= 1) return [...sets][0] ?? NO_DEPENDENCIES;
  const joined = new Set<Resource>();
  for (const set of sets) set.forEach((resource) => joined.add(resource));
  return joined;
}

function fill(copy: Container, slots: readonly Slot[], states: readonly OutputState[]): OutputState {
  slots.forEach(([key], index) => setEntry(copy, key, states[index]!.value));
  const known = states.every((state) => state.known);
  const secret = states.some((state) => state.secret);
  return settled(copy, known, secret, joinDependencies(states));
}

function gather(copy: Container, slots: readonly Slot[]): OutputImpl {
  const whole = new Promise<OutputState>((resolve) => {
    const states: OutputState[] = Array.from({ length: slots.length });
    let missing = slots.length;
    slots.forEach(([, output], index) => {
      void output.__purlinState.then((state) => {
        states[index] = state;
        // A failure passes on at once, so that `recover` sees it before it counts as unhandled.
        if (state.failure) resolve(state);
        else if (--missing === 0) resolve(fill(copy, slots, states));
      });
    });
  });
  const origins = slots.map(([, output]) => output.__purlinOrigin).filter((origin) => origin !== undefined);
  return new OutputImpl(whole, origins.length > 1 ? origins : origins[0]);
}

/** Also true of the plain objects and arrays of another realm, as under Jest. */
function isPlain(container: object): boolean {
  const prototype = Object.getPrototypeOf(container) as object | null;
  if (Array.isArray(container)) return Array.isArray(prototype);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Copying the properties of a resource, a Map, a Date or the like would lose its content. */
function isOpaque(value: object): boolean {
  return hasMarker(value, "__pulumiResource") || (!Array.isArray(value) && builtInKind(value) !== "Object");
}

function holdsPendingValue(instance: object): boolean {
  // A set is also a queue: it visits what is added during the loop, once each.
  const objects = new Set([instance]);
  for (const object of objects) {
    if (isOutput(object) || isThenable(object) || isUnknown(object)) return true;
    if (isOpaque(object)) continue;
    for (const member of Object.values(object)) {
      if (typeof member === "object" && member !== null) objects.add(member);
    }
  }
  return false;
}

function unwrapMembers(container: object, trail: Trail | undefined): unknown {
  const problem = nestingProblem(trail, container);
  if (problem) throw new Error(`An Output cannot be made of this value: ${quoteTrail(trail)} ${problem}.`);
  const isArray = Array.isArray(container);
  const copy = (isArray ? Array.from(container) : { ...container }) as Container;
  if (!isPlain(container)) Object.setPrototypeOf(copy, Object.getPrototypeOf(container));
  const slots: Slot[] = [];
  for (const key of Object.keys(copy)) {
    const member = copy[key];
    if (typeof member !== "object" || member === null) continue;
    const unwrapped = unwrap(member, step(trail, container, isArray ? Number(key) : key));
    if (unwrapped instanceof OutputImpl) slots.push([key, unwrapped]);
    else setEntry(copy, key, unwrapped);
  }
  return slots.length === 0 ? copy : gather(copy, slots);
}

/** `value` or a copy if it is all there already, else an Output of a copy with no promises or Outputs in it. */
export function unwrap(value: unknown, trail?: Trail): unknown {
  if (typeof value !== "object" || value === null) return value;
  const deeper = (inner: unknown): unknown => unwrap(inner, trail);
  if (isOutput(value)) return new OutputImpl(stateOf(value), originOf(value)).apply(deeper, true);
  if (isThenable(value)) return outputOfPromise(value).apply(deeper, true);
  if (isUnknown(value))
    return new OutputImpl(Promise.resolve(settled(unknown, false, false, NO_DEPENDENCIES)), undefined);
  if (isOpaque(value)) return value;
  // No copy of an instance has its private fields, so one is made only where a member must be replaced.
  if (!isPlain(value) && !holdsPendingValue(value)) return value;
  return unwrapMembers(value, trail);
}
