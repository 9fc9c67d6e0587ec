import type { ResourceState } from "./model.js";

export const STACK_REFERENCE_TYPE = "pulumi:pulumi:StackReference";

export interface StackReference {
  /** As the program wrote it, such as `dev` or `organization/network/dev`. */
  readonly name: string;
  /** The outputs that the program takes. Absent when it may take any. */
  readonly outputs?: readonly string[];
}

/** The stacks that these resources read. It needs no key, since the ID of a reference is the name too. */
export function stackReferencesIn(resources: readonly ResourceState[]): StackReference[] {
  const references = resources.filter(({ type }) => type === STACK_REFERENCE_TYPE);
  return references.flatMap(({ inputs, outputs, id, readOutputs }) => {
    const name = [inputs.name, outputs.name, id].find((value) => typeof value === "string");
    return name ? [{ name, outputs: readOutputs }] : [];
  });
}
