import type { Resource } from "../resource/resource.js";
import { currentScope } from "../scope/current.js";
import { tellSecrecy } from "../scope/secrecy.js";
import { isOutput, makeOutput, originOf, OutputImpl, stateFromParts, stateOf, stateOfError } from "./output.js";
import { plainState, settled, type Origin, type OutputState } from "./state.js";
import type { Input, Lifted, OutputConstructor, OutputInstance, Unwrap } from "./types.js";
import { unwrap } from "./unwrap.js";

export type {
  Input,
  Inputs,
  Lifted,
  LiftedArray,
  LiftedObject,
  OutputConstructor,
  OutputInstance,
  Unwrap,
  UnwrappedArray,
  UnwrappedObject,
  UnwrapSimple,
} from "./types.js";
export { containsUnknowns, isUnknown, unknown } from "./unknown.js";

/** An Output of `val`, with every promise and Output inside it replaced by its value. */
export function output<T>(val: Input<T>): Output<Unwrap<T>>;
export function output<T>(val: Input<T> | undefined): Output<Unwrap<T | undefined>>;
export function output(val: unknown): OutputInstance<unknown> {
  const unwrapped = unwrap(val);
  return isOutput(unwrapped) ? unwrapped : makeOutput(Promise.resolve(plainState(unwrapped)));
}

function constructOutput(
  resources: Iterable<Resource> | Resource,
  value: Promise<unknown>,
  isKnown: Promise<boolean>,
  isSecret: Promise<boolean>,
  allResources?: Promise<Iterable<Resource> | Resource>,
): OutputInstance<unknown> {
  const origin = Symbol.iterator in resources ? [...resources] : resources;
  return makeOutput(stateFromParts(origin, [value, isKnown, isSecret, Promise.resolve(allResources)]), origin);
}
constructOutput.prototype = OutputImpl.prototype;

/** A value that the deployment produces. Its properties and elements are Outputs too. */
export type Output<T> = OutputInstance<T> & Lifted<T>;
export const Output = Object.assign(constructOutput, {
  create: output,
  isInstance: isOutput,
}) as unknown as OutputConstructor;

function withSecrecy<T>(source: OutputInstance<unknown>, secret: boolean): Output<T> {
  const marked = stateOf(source).then(async (state) => {
    if (state.failure) return state;
    await tellSecrecy(secret ? "secret" : "released", state.value);
    return settled(state.value, state.known, secret, state.dependencies);
  });
  return makeOutput(marked, originOf(source));
}

/** Like `output`, and the value is encrypted in state and masked on screen, as is all that derives from it. */
export function secret<T>(val: Input<T>): Output<Unwrap<T>>;
export function secret<T>(val: Input<T> | undefined): Output<Unwrap<T | undefined>>;
export function secret(val: unknown): OutputInstance<unknown> {
  return withSecrecy(output(val), true);
}

export function unsecret<T>(val: Output<T>): Output<T> {
  return withSecrecy(val, false);
}

export function isSecret<T>(val: Output<T>): Promise<boolean> {
  return isOutput(val.isSecret) ? Promise.resolve(false) : val.isSecret;
}

/** Every resource that the Output's value derives from. */
export function getAllResources<T>(op: OutputInstance<T>): Promise<Set<Resource>> {
  return typeof op.allResources === "function" ? op.allResources() : Promise.resolve(op.resources());
}

/** An Output to use now, and a function that gives it its source later. It lets two components feed each other. */
export function deferredOutput<T>(): [Output<T>, (source: Output<T>) => void] {
  const origin: Origin[] = [];
  let settle: (source: OutputInstance<unknown>) => void;
  const given = new Promise<OutputInstance<unknown>>((resolve) => (settle = resolve));
  const resolveWith = (source: Output<T>): void => {
    if (origin.length > 0) throw new Error("This deferred Output has already been resolved.");
    const wrapped = isOutput(source) ? source : output<unknown>(source);
    origin.push(originOf(wrapped));
    settle(wrapped);
  };
  return [makeOutput(currentScope().work.follow(given).then(stateOf), origin), resolveWith];
}

/** An Output with the value of `o`, or with what `func` makes of the error if `o` fails. */
export function recover<T>(o: Output<T>, func: (err: any) => Input<T>): Output<T> {
  const recovered = stateOf(o).then((state): OutputState | Promise<OutputState> => {
    if (!state.failure) return state;
    state.failure.handled = true;
    try {
      return stateOf(output<unknown>(func(state.failure.error)));
    } catch (error) {
      return stateOfError(error);
    }
  });
  return makeOutput(recovered, originOf(o));
}
