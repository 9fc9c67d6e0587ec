import { ROOT_STACK_TYPE, type Urn } from "@purlin/protocol/urn";
import {
  containsSecret,
  containsUnknown,
  getProperty,
  isList,
  isMap,
  isResourceReference,
  isSecret,
  isUnknown,
  makeSecret,
  ResourceReference,
  rewriteValue,
} from "@purlin/protocol/values";
import type { PropertyMap, PropertyValue } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";
import { identical } from "../planner/unchanged.js";
import { markSecret } from "../providers/secrets.js";
import type { Run } from "../run/run.js";

/** An output is secret when the input of that name is. */
export function withOutputs(state: ResourceState, outputs: PropertyMap): ResourceState {
  const secretInputs = Object.keys(state.inputs).filter((key) => isSecret(state.inputs[key]));
  return { ...state, outputs: markSecret(outputs, secretInputs) };
}

/** Saved state holds no unknowns. In a real update they come from resources that failed or were left out. */
export function dropUnknowns(map: PropertyMap): PropertyMap {
  if (!containsUnknown(map)) return map;
  return rewriteValue(map, (value) => {
    if (isSecret(value) && isUnknown(value.value)) return value.value;
    if (isResourceReference(value) && isUnknown(value.id))
      return new ResourceReference(value.urn, "", value.packageVersion);
    if (isList(value)) return value.map((item) => (isUnknown(item) ? null : item));
    return isMap(value) ? Object.fromEntries(Object.entries(value).filter(([, member]) => !isUnknown(member))) : value;
  }) as PropertyMap;
}

/** What comes from a resource that is left out is not known, and others may be reading its earlier value. */
function withSavedForUnknown(registered: PropertyMap, saved: PropertyMap): PropertyMap {
  const entries = Object.entries(registered).map(([key, value]): [string, PropertyValue] => {
    const before = getProperty(saved, key);
    if (before === undefined || !containsUnknown(value)) return [key, value];
    if (isMap(value) && isMap(before)) return [key, withSavedForUnknown(value, before)];
    return [key, containsSecret(value) ? makeSecret(before) : before];
  });
  return Object.fromEntries(entries);
}

/** Saves the outputs that a component or the stack has registered. */
export async function registerOutputs(run: Run, urn: Urn, registered: PropertyMap): Promise<void> {
  const { entry, step } = run.registrations.resultOf(urn) ?? {};
  if (!entry || !step) {
    if (run.registrations.resultOf(urn) || run.registrations.hasFailed(urn)) return;
    throw new UserError(`Outputs were registered for ${urn}, which has not been registered.`, {
      code: "engine/unknown-resource",
    });
  }
  const known = run.options.dryRun ? registered : dropUnknowns(withSavedForUnknown(registered, entry.state.outputs));
  // A program that did not finish may not have got to all of its exports.
  const keepsOld = entry.state.type === ROOT_STACK_TYPE && (run.control.failed || run.control.cancelled);
  const outputs = keepsOld ? { ...entry.state.outputs, ...known } : known;
  if (!identical(entry.state.outputs, outputs)) await run.ledger.edit(entry, { ...entry.state, outputs });
  run.reporter.tellStep({ type: "outputs", step: { ...step, new: entry.state } });

  // A component is not finished until now.
  if (entry.state.custom || step.op === "same") return;
  const point = step.op === "update" ? "AfterUpdate" : "AfterCreate";
  await run.hooks.after(point, { old: step.op === "update" ? step.old : undefined, next: entry.state });
}
