import type { PropertyMap } from "@purlin/protocol/values";
import type { CheckFailure } from "@purlin/protocol/messages";
import { pick } from "../typed/resource-state.js";
import { toPlainObject, type PlainObject } from "../typed/plain.js";

/** Without what the kit saves for itself. */
export function shown(values: PropertyMap): PlainObject {
  return toPlainObject(pick(values, (name) => !name.startsWith("__")));
}

export function refuseFailures(subject: string, failures: readonly CheckFailure[]): void {
  if (failures.length === 0) return;
  const reasons = failures.map(({ property, reason }) =>
    reason.includes(property) ? reason : `${property}: ${reason}`,
  );
  throw new Error([`${subject} are not valid:`, ...reasons].join("\n  "));
}
