// Which named types each member mentions, and in which form.
import type { EnumType, ObjectType, Property, ProviderFunction, Resource, Type } from "@purlin/schema";

/** `args` takes Outputs and promises at every level, `plain` takes values only, and `output` comes back. */
export type Form = "args" | "plain" | "output";

export type NamedTarget = ObjectType | EnumType | Resource;
export type UseVisitor = (target: NamedTarget, form: Form) => void;

function visitType(type: Type, form: Form, visit: UseVisitor): void {
  switch (type.kind) {
    case "array":
    case "map":
      return visitType(type.element, form, visit);
    case "union":
      return type.members.forEach((member) => visitType(member, form, visit));
    case "object":
    case "enum":
    case "resource":
      return type.target.isOverlay ? undefined : visit(type.target, form);
    default:
      return undefined;
  }
}

export function visitProperties(properties: readonly Property[] | undefined, form: Form, visit: UseVisitor): void {
  properties?.forEach(({ type }) => visitType(type, form, visit));
}

function visitResult({ result }: ProviderFunction, visit: UseVisitor): void {
  if (result?.kind === "inline") visitProperties(result.object.properties, "output", visit);
  else if (result) visitType(result.type, "output", visit);
}

export function visitFunction(member: ProviderFunction, visit: UseVisitor): void {
  visitProperties(member.inputs?.properties, "plain", visit);
  if (member.result || !member.hasPromiseForm) visitProperties(member.inputs?.properties, "args", visit);
  visitResult(member, visit);
}

export function visitResource(resource: Resource, visit: UseVisitor): void {
  visitProperties(resource.inputs, "args", visit);
  visitProperties(resource.state?.properties, "args", visit);
  visitProperties(resource.outputs, "output", visit);
  for (const { function: method } of resource.methods) {
    visitProperties(method.inputs?.properties, "args", visit);
    visitResult(method, visit);
    // A method's result is declared again beside its class, field by field.
    const result = method.result?.kind === "value" ? method.result.type : undefined;
    if (result?.kind === "object") visitProperties(result.target.properties, "output", visit);
  }
}
