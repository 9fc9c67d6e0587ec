import { didYouMean } from "@purlin/support";
import { descriptionOf } from "../description/index.js";
import { quote, type Path } from "../diagnostics.js";
import type { FunctionResult, InlineObject, ProviderFunction } from "../model.js";
import type { FunctionSpec, ObjectTypeSpec, TypeSpec } from "../spec.js";
import type { Binding } from "./context.js";
import { bindMember, NO_OPTIONS } from "./member.js";
import { bindObject } from "./properties.js";
import type { TokenParts } from "./tokens.js";
import { bindType } from "./types.js";

function bindResult(binding: Binding, token: string, spec: FunctionSpec, functionAt: Path): FunctionResult | undefined {
  const key = spec.outputs ? "outputs" : "returnType";
  const result = spec[key] as (Omit<ObjectTypeSpec, "type"> & TypeSpec) | undefined;
  if (!result || Object.keys(result).length === 0) return undefined;
  const plain = result.plain === true;
  const isValue = !result.properties && (result.type || result.$ref || result.oneOf) && !result.required?.length;
  if (isValue) return { kind: "value", type: bindType(binding, result, token, functionAt.to(key)), plain };
  return { kind: "inline", object: bindObject(binding, result as ObjectTypeSpec, functionAt.to(key)), plain };
}

function inArgumentOrder(binding: Binding, inputs: InlineObject, order: readonly string[], at: Path): InlineObject {
  const names = inputs.properties.map(({ name }) => name);
  const positions = new Map<string, number>();
  order.forEach((name, index) => {
    if (positions.has(name)) {
      const message = `"multiArgumentInputs" lists ${quote(name)} twice.`;
      binding.report("schema/invalid-arguments", at.to(index), message, "List each input once.");
    } else if (!names.includes(name)) {
      const message = `"multiArgumentInputs" lists ${quote(name)}, but there is no such input.`;
      const fix = didYouMean(name, names) ?? 'Define it under "inputs", or take it off the list.';
      binding.report("schema/invalid-arguments", at.to(index), message, fix);
    }
    positions.set(name, index);
  });
  for (const name of names.filter((input) => !positions.has(input))) {
    const message = `"multiArgumentInputs" leaves out the input ${quote(name)}.`;
    binding.report("schema/invalid-arguments", at, message, "List every input, in the order of the arguments.");
  }
  const position = (name: string): number => positions.get(name) ?? order.length;
  return { ...inputs, properties: inputs.properties.toSorted((a, b) => position(a.name) - position(b.name)) };
}

export function bindFunction(binding: Binding, parts: TokenParts, spec: FunctionSpec, at: Path): ProviderFunction {
  const order = spec.multiArgumentInputs ?? [];
  let inputs = spec.inputs && bindObject(binding, spec.inputs, at.to("inputs"));
  if (order.length > 0) {
    const given = inputs ?? { description: undefined, properties: [], language: NO_OPTIONS };
    inputs = inArgumentOrder(binding, given, order, at.to("multiArgumentInputs"));
  }
  return {
    kind: "function",
    ...bindMember(parts, spec),
    inputs,
    positional: order.length > 0,
    result: bindResult(binding, parts.token, spec, at),
    hasPromiseForm: spec.plain !== false,
    deprecation: descriptionOf(spec.deprecationMessage),
  };
}
