// The option `customTimeouts`, by way of the `timeouts` that a resource's schema may have.
import { fieldNamed } from "../schema/shapes.js";
import { buildObject, memberOf, type TfObject } from "../values/types.js";
import type { Instance, MemberCalls } from "./calls.js";
import { withPrivateTimeout } from "./private-data.js";

export type Operation = "create" | "read" | "update" | "delete";

/** Sets one timeout in a configuration or a state. The resource's own `timeouts` property comes first. */
export function withTimeout(calls: MemberCalls, value: TfObject, operation: Operation, seconds: number): TfObject {
  if (seconds <= 0) return value;
  const shape = fieldNamed(calls.shape, "timeouts")?.shape;
  if (shape?.kind !== "object" || !fieldNamed(shape, operation)) {
    calls.reporting.warn(`customTimeouts.${operation} has no effect: ${calls.schema.name} has no such timeout.`);
    return value;
  }
  const given = memberOf(value, "timeouts");
  const timeouts = buildObject(
    shape,
    ({ name }) => memberOf(given, name) ?? (name === operation ? `${seconds}s` : null),
  );
  return { ...value, timeouts };
}

/** Takes the added timeout out of a result, where the next plan would see it as a change. */
export function withOwnTimeouts(state: TfObject, own: TfObject, seconds: number): TfObject {
  return seconds > 0 && "timeouts" in own ? { ...state, timeouts: memberOf(own, "timeouts") } : state;
}

/** A read and a delete have no configuration, so their timeouts go in the state. */
export function instanceWithTimeout(
  calls: MemberCalls,
  instance: Instance,
  operation: Operation,
  seconds: number,
): Instance {
  const hasOwn = memberOf(memberOf(instance.state, "timeouts"), operation) !== null;
  if (seconds <= 0 || hasOwn) return instance;
  const state = withTimeout(calls, instance.state, operation, seconds);
  return { ...instance, state, privateData: withPrivateTimeout(instance.privateData, operation, seconds) };
}
