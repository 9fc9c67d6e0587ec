import { hasMarker, isThenable } from "../markers.js";
import type { Resource } from "../resource/resource.js";
import { currentScope } from "../scope/current.js";
import { noteSkippedApply } from "../scope/skipped-applies.js";
import { guardedCallback, tellResult } from "./secret-callback.js";
import {
  derivedFrom,
  failedState,
  peek,
  plainState,
  resourcesOf,
  settled,
  type Origin,
  type OutputState,
} from "./state.js";
import { refuseStringifying } from "./stringified.js";
import type { Output, OutputInstance } from "./types.js";
import { containsUnknowns, isUnknown, unknown } from "./unknown.js";

type Callback = (value: any) => unknown;
type Resources = Iterable<Resource> | Resource;

/** The methods of a dynamic provider may read the Outputs that they captured. */
function isInDynamicProvider(): boolean {
  const check = Reflect.get(globalThis, Symbol.for("purlin.inDynamicProvider")) as (() => boolean) | undefined;
  return check?.() === true;
}

/**
 * One promise of one record. Other members than these are lifted from the value, so every field starts with `__`.
 * `promise`, `isKnown`, `isSecret`, `resources` and `allResources` are how the published SDK reads an Output.
 */
export class OutputImpl {
  readonly __pulumiOutput: boolean = true;
  __purlinState: Promise<OutputState>;
  readonly __purlinOrigin: Origin;

  constructor(state: Promise<OutputState>, origin: Origin) {
    this.__purlinState = state;
    this.__purlinOrigin = origin;
  }

  apply(callback: Callback, runWithUnknowns: boolean = false): OutputImpl {
    if (typeof callback !== "function") throw new TypeError("`apply` needs a function.");
    const state = this.__purlinState.then((source) => {
      if (!source.known && !source.failure && !runWithUnknowns) noteSkippedApply(source.dependencies, callback);
      return (source.secret ? applyToSecret : applyTo)(source, callback, runWithUnknowns);
    });
    return new OutputImpl(state, this.__purlinOrigin);
  }

  get(): unknown {
    const state = isInDynamicProvider() ? peek(this.__purlinState) : undefined;
    if (state?.known) return state.value;
    throw new Error("An Output has no value to `get` while the program runs. Use `apply` to work with its value.");
  }

  promise(withUnknowns?: boolean): Promise<unknown> {
    return read(this, ({ known, value }) => (known || withUnknowns ? value : undefined));
  }

  get isKnown(): Promise<boolean> {
    return read(this, ({ known }) => known);
  }

  get isSecret(): Promise<boolean> {
    return read(this, ({ secret }) => secret);
  }

  /** `@pulumi/aws` and `@pulumi/azure` mark a function's code this way, once they know what it has captured. */
  set isSecret(isSecret: Promise<boolean>) {
    const joined = currentScope().work.follow(Promise.all([this.__purlinState, isSecret]));
    this.__purlinState = joined.then(([state, secret]) => {
      return state.failure ? state : settled(state.value, state.known, secret, state.dependencies);
    }, stateOfError);
  }

  resources(): Set<Resource> {
    return resourcesOf(this.__purlinOrigin);
  }

  allResources(): Promise<Set<Resource>> {
    return read(this, ({ dependencies }) => new Set(dependencies));
  }

  toString(): string {
    return refuseStringifying("toString", Reflect.get(OutputImpl.prototype, "toString"));
  }

  toJSON(): string {
    return refuseStringifying("toJSON", Reflect.get(OutputImpl.prototype, "toJSON"));
  }

  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return "Output<...>";
  }
}

/** Names that other code probes for, and that would mislead it if they gave an Output. */
const NOT_LIFTED = new Set(["then", "doNotCapture", "deploymentOnlyModule"]);

function lift(output: OutputImpl, key: string): OutputImpl {
  return output.apply((value) => (isUnknown(value) ? unknown : value?.[key]), true);
}

// One proxy at the end of the prototype chain sees only the misses, so an Output needs no proxy of its own.
const liftingPrototype = new Proxy(
  {},
  {
    get(target: object, key: string | symbol, receiver: OutputImpl): unknown {
      if (typeof key === "symbol" || key in target) return Reflect.get(target, key, receiver);
      if (key.startsWith("__") || NOT_LIFTED.has(key) || !receiver.__purlinState) return undefined;
      return lift(receiver, key);
    },
  },
);
Object.setPrototypeOf(OutputImpl.prototype, liftingPrototype);

function read<T>(output: OutputImpl, pick: (state: OutputState) => T): Promise<T> {
  return output.__purlinState.then((state) => {
    if (!state.failure) return pick(state);
    // From here the caller's promise carries the error, and Node reports it if nobody catches it.
    state.failure.handled = true;
    throw state.failure.error;
  });
}

export function isOutput(value: unknown): value is OutputInstance<unknown> {
  return hasMarker(value, "__pulumiOutput");
}

export function makeOutput<T>(state: Promise<OutputState>, origin?: Origin): Output<T> {
  return new OutputImpl(state, origin) as unknown as Output<T>;
}

/** The state of an Output whose computation threw. The run fails unless something recovers from it. */
export function stateOfError(error: unknown): OutputState {
  return failedState(currentScope().failures.raise(error));
}

function listOf(resources: Resources): Resource[] {
  return Symbol.iterator in resources ? [...resources] : [resources];
}

/** Joins the separate promises that the published SDK keeps for an Output. */
export function stateFromParts(
  resources: Resources,
  parts: readonly [Promise<unknown>, Promise<boolean>, Promise<boolean>, Promise<Resources | undefined>],
): Promise<OutputState> {
  const joined = currentScope().work.follow(Promise.all(parts));
  return joined.then(([value, isKnown, isSecret, more]) => {
    const dependencies = new Set([...listOf(resources), ...listOf(more ?? [])]);
    const isPartial = containsUnknowns(value);
    const known = isKnown && !isPartial;
    // A very old SDK has no `isSecret`, and lifts the name into an Output.
    const state = settled(known || isPartial ? value : unknown, known, isSecret === true, dependencies);
    return isOutput(value) ? stateOf(value).then((inner) => derivedFrom(state, inner)) : state;
  }, stateOfError);
}

/** Takes Outputs of any copy of the SDK, published ones too. */
export function stateOf(output: OutputInstance<unknown>): Promise<OutputState> {
  const own = (output as unknown as OutputImpl).__purlinState;
  if (own) return own;
  const all = typeof output.allResources === "function" ? output.allResources() : Promise.resolve([]);
  return stateFromParts(output.resources(), [output.promise(true), output.isKnown, output.isSecret, all]);
}

export function originOf(output: OutputInstance<unknown>): Origin {
  const own = output as unknown as OutputImpl;
  return own.__purlinState !== undefined ? own.__purlinOrigin : [...output.resources()];
}

/** The state for what a callback made of the value of `source`. */
function adopt(source: OutputState, result: unknown, mayBePartial: boolean): OutputState | Promise<OutputState> {
  if (typeof result !== "object" || result === null) return settled(result, true, source.secret, source.dependencies);
  if (isOutput(result)) return stateOf(result).then((inner) => derivedFrom(source, inner));
  if (isThenable(result)) {
    const awaited = currentScope().work.follow(result);
    return awaited.then((value) => adopt(source, value, mayBePartial), stateOfError);
  }
  const known = mayBePartial ? !containsUnknowns(result) : !isUnknown(result);
  return settled(result, known, source.secret, source.dependencies);
}

async function applyToSecret(source: OutputState, callback: Callback, runWithUnknowns: boolean): Promise<OutputState> {
  const state = await applyTo(source, guardedCallback(callback), runWithUnknowns);
  await tellResult(state.value, callback, source.value);
  return state;
}

function applyTo(
  source: OutputState,
  callback: Callback,
  runWithUnknowns: boolean,
): OutputState | Promise<OutputState> {
  if (source.failure) return source;
  if (!source.known && !runWithUnknowns) return settled(unknown, false, source.secret, source.dependencies);
  try {
    return adopt(source, callback(source.value), !source.known);
  } catch (error) {
    return stateOfError(error);
  }
}

/** `apply` for the SDK's own callbacks. They declare no resource, so nothing is lost when they do not run. */
export function mapOutput<From, To>(source: OutputInstance<From>, callback: (value: From) => unknown): Output<To> {
  const state = stateOf(source).then((given) => applyTo(given, callback, false));
  return makeOutput(state, originOf(source));
}

/** An Output of what the promise gives, which may be an Output itself. Its members are not unwrapped. */
export function outputOfPromise(promise: PromiseLike<unknown>): OutputImpl {
  return new OutputImpl(Promise.resolve(adopt(plainState(undefined), promise, false)), undefined);
}
