import { descriptionOf } from "../description/index.js";
import { quote, type Path } from "../diagnostics.js";
import type { Method, ProviderFunction, Resource } from "../model.js";
import type { ResourceSpec } from "../spec.js";
import { sortedKeys, type Binding, type Draft } from "./context.js";
import { bindMember } from "./member.js";
import { bindObject, bindProperties, checkPlainList } from "./properties.js";
import type { TokenParts } from "./tokens.js";

const SELF = "__self__";

export function declareResource(parts: TokenParts, spec: ResourceSpec, role: Resource["role"]): Draft<Resource> {
  const aliases = (spec.aliases ?? []).map((alias) => (typeof alias === "string" ? alias : alias.type));
  return {
    kind: "resource",
    ...bindMember(parts, spec),
    role,
    inputs: [],
    outputs: [],
    state: undefined,
    aliases: aliases.filter((alias): alias is string => Boolean(alias)),
    deprecation: descriptionOf(spec.deprecationMessage),
    methods: [],
  };
}

function checkReservedNames({ report }: Binding, { role }: Resource, spec: ResourceSpec, at: Path): void {
  for (const name of role === "component" ? ["urn"] : ["urn", "id"]) {
    if (!spec.properties?.[name]) continue;
    const message = `Every resource has its own "${name}", which hides this output.`;
    report("schema/name-clash", at.to("properties").to(name), message, "Rename the output, or remove it.");
  }
  if (spec.stateInputs?.properties?.id) {
    const where = at.to("stateInputs").to("properties").to("id");
    report(
      "schema/unportable-name",
      where,
      'Pulumi reserves the name "id" in "stateInputs".',
      "Rename it, or remove it.",
    );
  }
  if (role === "provider" && spec.inputProperties?.version) {
    const message = 'The provider setting "version" is reserved for the version of the plugin.';
    report("schema/reserved-name", at.to("inputProperties").to("version"), message, "Choose another name.");
  }
}

export function fillResource(binding: Binding, resource: Draft<Resource>, spec: ResourceSpec, at: Path): void {
  checkPlainList(binding, spec, "plainInputs", at);
  checkReservedNames(binding, resource, spec, at);
  resource.outputs = bindObject(binding, spec, at).properties;
  resource.inputs = bindProperties(binding, {
    specs: spec.inputProperties,
    at: at.to("inputProperties"),
    required: spec.requiredInputs,
    requiredAt: at.to("requiredInputs"),
  });
  resource.state = spec.stateInputs && bindObject(binding, spec.stateInputs, at.to("stateInputs"));
  if (spec.listInputs) bindObject(binding, spec.listInputs, at.to("listInputs"));
}

function methodFault(resource: Resource, name: string, target: ProviderFunction): [string, string] | undefined {
  const { token } = target;
  if (token.slice(0, token.lastIndexOf("/") + 1) !== `${resource.token}/`) {
    const wanted = quote(`${resource.token}/${name}`);
    return [`The method ${quote(name)} is the function ${quote(token)}.`, `Name that function ${wanted}.`];
  }
  if (!target.inputs?.properties.some((input) => input.name === SELF)) {
    const fix = `Add the input "${SELF}", with a "$ref" to the resource.`;
    return [`The function ${quote(token)} is a method, but has no "${SELF}" input.`, fix];
  }
  if (resource.outputs.some((output) => output.name === name)) {
    return [`${quote(resource.token)} has both a method and an output named ${quote(name)}.`, "Rename one of them."];
  }
  return undefined;
}

/** Moves the resource's methods out of `functions`. */
export function bindMethods(
  binding: Binding,
  resource: Resource,
  tokens: Record<string, string>,
  functions: Map<string, ProviderFunction>,
  at: Path,
): Method[] {
  return sortedKeys(tokens).flatMap((name) => {
    const token = tokens[name]!;
    const target = functions.get(token);
    if (!target) {
      const isTaken = Object.hasOwn(binding.spec.functions ?? {}, token);
      const guess = !isTaken && binding.suggestToken(token, "functions");
      const fault = isTaken ? "is already another method" : "is not defined";
      const fix = guess ? `Did you mean ${quote(guess)}?` : 'Define a function of its own under "functions".';
      const message = `The function ${quote(token)} of the method ${quote(name)} ${fault}.`;
      binding.report("schema/invalid-method", at.to(name), message, fix);
      return [];
    }
    const fault = methodFault(resource, name, target);
    if (fault) {
      binding.report("schema/invalid-method", at.to(name), ...fault);
      return [];
    }
    functions.delete(token);
    const properties = target.inputs!.properties.filter((input) => input.name !== SELF);
    return [{ name, function: { ...target, inputs: { ...target.inputs!, properties } } }];
  });
}
