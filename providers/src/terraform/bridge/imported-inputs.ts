// The inputs that a program would need to describe a resource which exists already.
import { isList, isMap, revealSecrets, type PropertyMap, type PropertyValue } from "@purlin/protocol/values";
import { errorCode } from "@purlin/support";
import type { Field } from "../schema/shapes.js";
import { sameValue } from "../values/compare.js";
import { fromProperties } from "../values/from-properties.js";
import { editFields, withoutComputed } from "../values/inputs.js";
import { toProperties } from "../values/to-properties.js";
import type { Instance, MemberCalls } from "./calls.js";

/** Providers declare these as inputs by a quirk of Terraform's older SDK, and do not mean them to be given. */
const PRETEND_INPUTS = new Set(["id", "tags_all"]);

type IsNeedless = (value: PropertyValue, field: Field) => boolean;

const isEmpty: IsNeedless = (value, { form, shape }) => {
  if (isList(value)) return value.length === 0;
  // A block with nothing in it can still say something by being there.
  return (
    value === "" || (isMap(value) && Object.keys(value).length === 0 && (form !== "block" || shape.kind === "map"))
  );
};
const isZero: IsNeedless = (value, field) => value === 0 || value === false || isEmpty(value, field);

/** State holds zero values for what was never set, but also for what was set to zero. The leanest is tried first. */
const TRIMS: readonly IsNeedless[] = [isZero, isEmpty, () => false];

function without(inputs: PropertyMap, property: string): PropertyMap {
  return Object.fromEntries(Object.entries(inputs).filter(([key]) => key !== property));
}

/** State can hold both of two properties that exclude each other. */
async function dropRefused(calls: MemberCalls, given: PropertyMap): Promise<PropertyMap> {
  const optional = calls.shape.fields.filter((field) => !field.required);
  let inputs = given;
  for (;;) {
    const errors = await calls.validate(fromProperties(calls.shape, inputs).config);
    const refused = optional.findLast(({ property }) => {
      return property in inputs && errors.some(({ path }) => path[0] === property);
    });
    if (!refused) return inputs;
    inputs = without(inputs, refused.property);
  }
}

async function plansNoChange(calls: MemberCalls, instance: Instance, inputs: PropertyMap): Promise<boolean> {
  try {
    const { planned } = await calls.plan(instance, fromProperties(calls.shape, inputs).config);
    return sameValue(calls.shape, planned, instance.state);
  } catch (error) {
    if (errorCode(error) === "terraform/provider-error") return false;
    throw error;
  }
}

export async function importedInputs(calls: MemberCalls, instance: Instance): Promise<PropertyMap> {
  const { shape } = calls;
  let all = withoutComputed(shape, toProperties(shape, instance.state));
  for (const field of shape.fields) {
    if (field.computed && PRETEND_INPUTS.has(field.name)) all = without(all, field.property);
  }
  const candidates: PropertyMap[] = [];
  for (const isNeedless of TRIMS) {
    const trimmed = editFields(shape, all, (field, value) => {
      return !field.required && isNeedless(revealSecrets(value), field) ? undefined : value;
    });
    const inputs = await dropRefused(calls, trimmed);
    if (await plansNoChange(calls, instance, inputs)) return inputs;
    candidates.push(inputs);
  }
  // Where every choice changes something, keeping `false` and `0` changes the least.
  return candidates[TRIMS.indexOf(isEmpty)]!;
}
