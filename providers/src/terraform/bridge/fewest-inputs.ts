// Takes out of an import's inputs whatever makes no difference to the provider's plan.
import { revealSecrets, someValue, type PropertyMap, type PropertyValue } from "@purlin/protocol/values";
import { errorCode } from "@purlin/support";
import { isSingle, type Field } from "../schema/shapes.js";
import { fingerprint, sameValue } from "../values/compare.js";
import { fromProperties } from "../values/from-properties.js";
import { editFields } from "../values/inputs.js";
import { memberOf } from "../values/types.js";
import type { Instance, MemberCalls, Plan } from "./calls.js";

/** What a Terraform state tells of the resources around one. */
export interface Neighbours {
  /** The IDs and ARNs of those that it depends on. */
  readonly dependencyIds: readonly string[];
  /** Terraform's types of those that depend on it. */
  readonly dependentTypes: readonly string[];
}

export const NO_NEIGHBOURS: Neighbours = { dependencyIds: [], dependentTypes: [] };

/** A field with more values than this, over the items of a collection, is not at its default in many of them. */
const MOST_VALUES_TRIED = 4;

/** Gives nothing if the provider refuses the inputs. */
export async function tryPlan(
  calls: MemberCalls,
  prior: Instance | undefined,
  inputs: PropertyMap,
): Promise<Plan | undefined> {
  try {
    return await calls.plan(prior, fromProperties(calls.shape, inputs).config);
  } catch (error) {
    if (errorCode(error) === "terraform/provider-error") return undefined;
    throw error;
  }
}

const textOf = (value: PropertyValue): string => JSON.stringify(revealSecrets(value));

/** Outer fields come first, since dropping one saves trying those inside it. Deprecated ones come before all. */
function optionalFields(calls: MemberCalls, inputs: PropertyMap): Field[] {
  const innermostFirst = new Set<Field>();
  editFields(calls.shape, inputs, (field, value) => {
    if (!field.required) innermostFirst.add(field);
    return value;
  });
  const isCurrent = (field: Field): number => Number(field.deprecation === undefined);
  return [...innermostFirst].reverse().sort((left, right) => isCurrent(left) - isCurrent(right));
}

class Trimmer {
  constructor(
    private readonly calls: MemberCalls,
    private readonly instance: Instance,
    private readonly neighbours: Neighbours,
    private inputs: PropertyMap,
    /** The fingerprint of the plan that every leaner set of inputs must give too. */
    private readonly wanted: string,
    private readonly faults: number,
  ) {}

  async trim(): Promise<PropertyMap> {
    for (const field of optionalFields(this.calls, this.inputs)) {
      const values = this.valuesOf(field);
      if (values.size === 0 || (await this.drop(field, values))) continue;
      if (values.size === 1 || values.size > MOST_VALUES_TRIED) continue;
      for (const value of values) await this.drop(field, new Set([value]));
    }
    return this.inputs;
  }

  private valuesOf(wanted: Field): Set<string> {
    const values = new Set<string>();
    editFields(this.calls.shape, this.inputs, (field, value) => {
      if (field === wanted) values.add(textOf(value));
      return value;
    });
    return values;
  }

  private async drop(field: Field, values: ReadonlySet<string>): Promise<boolean> {
    const { calls } = this;
    const leaner = editFields(calls.shape, this.inputs, (each, value) => {
      return each === field && values.has(textOf(value)) ? undefined : value;
    });
    const faults = await calls.validate(fromProperties(calls.shape, leaner).config);
    const plan = faults.length > this.faults ? undefined : await tryPlan(calls, this.instance, leaner);
    if (!plan || fingerprint(calls.shape, plan.planned) !== this.wanted) return false;
    if ((await this.definesObject(field)) && !(await this.isDefault(field, leaner))) return false;
    this.inputs = leaner;
    return true;
  }

  /**
   * A provider plans no change when a computed input is left out, whatever its value. But without its name, its
   * network or its rules, the code would make another object in a replacement or in a new stack.
   */
  private async definesObject(field: Field): Promise<boolean> {
    if (!field.computed || field.deprecation !== undefined || !this.calls.shape.fields.includes(field)) return false;
    const value = revealSecrets(this.inputs[field.property] ?? null);
    const { dependencyIds, dependentTypes } = this.neighbours;
    if (someValue(value, (item) => typeof item === "string" && dependencyIds.includes(item))) return true;
    if (typeof value === "string" && value !== "") {
      const isName = field.name === "name" || value === memberOf(this.instance.state, "id");
      return isName || this.forcesReplacement(field, value);
    }
    const { shape } = field;
    const isRuleSet = shape.kind === "set" && shape.element.kind === "object" && !isSingle(field);
    // Rules that are resources of their own would be fought over.
    const isManagedApart = dependentTypes.some((type) => type.endsWith("_rule") || type.endsWith(`_${field.name}`));
    return isRuleSet && !isManagedApart && textOf(value) !== "[]";
  }

  private async forcesReplacement(field: Field, value: string): Promise<boolean> {
    const other = value.slice(0, -1) + (value.endsWith("1") ? "2" : "1");
    const plan = await tryPlan(this.calls, this.instance, { ...this.inputs, [field.property]: other });
    return plan?.replacePaths.some(({ steps }) => steps[0]?.attribute === field.name) ?? false;
  }

  private async isDefault(field: Field, leaner: PropertyMap): Promise<boolean> {
    const creation = await tryPlan(this.calls, undefined, leaner);
    const planned = memberOf(creation?.planned ?? null, field.name);
    return sameValue(field.shape, planned, memberOf(this.instance.state, field.name));
  }
}

export async function fewestInputs(
  calls: MemberCalls,
  instance: Instance,
  inputs: PropertyMap,
  neighbours: Neighbours,
): Promise<PropertyMap> {
  const plan = await tryPlan(calls, instance, inputs);
  if (!plan) return inputs;
  const faults = await calls.validate(plan.config);
  const wanted = fingerprint(calls.shape, plan.planned);
  return new Trimmer(calls, instance, neighbours, inputs, wanted, faults.length).trim();
}
