// Which named types each member mentions, and in which form.
import { walkProperties, walkResult } from "@purlin/schema";
import type { EnumType, LeafVisitor, ObjectType, Property, ProviderFunction, Resource } from "@purlin/schema";

/** `args` takes Outputs and promises at every level, `plain` takes values only, and `output` comes back. */
export type Form = "args" | "plain" | "output";

export type NamedTarget = ObjectType | EnumType | Resource;
export type UseVisitor = (target: NamedTarget, form: Form) => void;

function usesIn(form: Form, visit: UseVisitor): LeafVisitor {
  return (leaf) => {
    const isNamed = leaf.kind === "object" || leaf.kind === "enum" || leaf.kind === "resource";
    if (isNamed && !leaf.target.isOverlay) visit(leaf.target, form);
  };
}

export function visitProperties(properties: readonly Property[] | undefined, form: Form, visit: UseVisitor): void {
  walkProperties(properties, usesIn(form, visit));
}

export function hasOutputForm({ result, hasPromiseForm }: ProviderFunction): boolean {
  return result !== undefined || !hasPromiseForm;
}

export function visitFunction(member: ProviderFunction, visit: UseVisitor): void {
  visitProperties(member.inputs?.properties, "plain", visit);
  if (hasOutputForm(member)) visitProperties(member.inputs?.properties, "args", visit);
  walkResult(member, usesIn("output", visit));
}

export function visitResource(resource: Resource, visit: UseVisitor): void {
  visitProperties(resource.inputs, "args", visit);
  visitProperties(resource.state?.properties, "args", visit);
  visitProperties(resource.outputs, "output", visit);
  for (const { function: method } of resource.methods) {
    visitProperties(method.inputs?.properties, "args", visit);
    walkResult(method, usesIn("output", visit));
    // A method's result is declared again beside its class, field by field.
    const result = method.result?.kind === "value" ? method.result.type : undefined;
    if (result?.kind === "object") visitProperties(result.target.properties, "output", visit);
  }
}
