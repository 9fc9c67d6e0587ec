// The inputs that a program would need to describe a resource which exists already.
import { isList, isMap, revealSecrets, type PropertyMap, type PropertyValue } from "@purlin/protocol/values";
import type { Field } from "../schema/shapes.js";
import { sameValue } from "../values/compare.js";
import { fromProperties } from "../values/from-properties.js";
import { editFields, withoutComputed } from "../values/inputs.js";
import { toProperties } from "../values/to-properties.js";
import type { Instance, MemberCalls } from "./calls.js";
import { fewestInputs, NO_NEIGHBOURS, tryPlan, type Neighbours } from "./fewest-inputs.js";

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
    const faulty = optional.filter(({ property }) => {
      return property in inputs && errors.some(({ path }) => path[0] === property);
    });
    const refused = faulty.find(({ deprecation }) => deprecation !== undefined) ?? faulty.at(-1);
    if (!refused) return inputs;
    inputs = without(inputs, refused.property);
  }
}

/** Those of the leanest trim that plans no change. Where every one changes something, `isEmpty` changes the least. */
async function settledInputs(calls: MemberCalls, instance: Instance, all: PropertyMap): Promise<PropertyMap> {
  const candidates: PropertyMap[] = [];
  for (const isNeedless of TRIMS) {
    const trimmed = editFields(calls.shape, all, (field, value) => {
      return !field.required && isNeedless(revealSecrets(value), field) ? undefined : value;
    });
    const inputs = await dropRefused(calls, trimmed);
    const plan = await tryPlan(calls, instance, inputs);
    if (plan && sameValue(calls.shape, plan.planned, instance.state)) return inputs;
    candidates.push(inputs);
  }
  return candidates[TRIMS.indexOf(isEmpty)]!;
}

/** What is known of an object from a Terraform state. The inputs are secret where `outputs` are. */
interface FromState {
  readonly outputs: PropertyMap;
  readonly neighbours: Neighbours;
}

export async function importedInputs(calls: MemberCalls, instance: Instance, known?: FromState): Promise<PropertyMap> {
  const { shape } = calls;
  const outputs = known?.outputs ?? toProperties(shape, instance.state);
  const isPretend = (field: Field): boolean => field.computed === true && PRETEND_INPUTS.has(field.name);
  const properties = new Set(shape.fields.filter((field) => !isPretend(field)).map(({ property }) => property));
  const given = Object.entries(withoutComputed(shape, outputs)).filter(([key]) => properties.has(key));
  const quiet = calls.withoutWarnings();
  const settled = await settledInputs(quiet, instance, Object.fromEntries(given));
  return fewestInputs(quiet, instance, settled, known?.neighbours ?? NO_NEIGHBOURS);
}
