// The data that each generated file hands to utilities.js.
import type { Description, Property, ProviderFunction, Resource } from "@purlin/schema";
import { returnsSingleValue } from "../../analysis/methods.js";
import { isString, offeredOutputs } from "../../analysis/provider-settings.js";
import { replacePaths } from "../../analysis/replace-paths.js";
import { nestedSecretPaths } from "../../analysis/secret-paths.js";
import { isNestedSecret } from "../../analysis/secrets.js";
import type { Field, FieldRules, FunctionDefinition, ResourceDefinition, Shape } from "../runtime/definitions.js";
import { defaultRules, DEFAULTS, DEFAULTS_AND_SECRETS, SECRETS, type Shapes } from "./shapes.js";

function compact(rules: FieldRules): Field {
  const hasOnlyName = Object.values(rules).filter((value) => value !== undefined).length === 1;
  return hasOnlyName ? rules.name : rules;
}

function orNothing(list: readonly string[]): readonly string[] | undefined {
  return list.length > 0 ? list : undefined;
}

function deprecationWarning({ model }: Shapes, name: string, deprecation: Description | undefined): string | undefined {
  const warns = deprecation && model.language.nodejs.compatibility !== "kubernetes20";
  return warns ? `${name} is deprecated: ${deprecation.text}` : undefined;
}

function inputField(shapes: Shapes, input: Property, { role }: Resource): Field {
  const defaults = defaultRules(input);
  return compact({
    name: input.name,
    required: input.required || undefined,
    secret: input.secret || undefined,
    const: input.constant,
    default: defaults.default,
    environment: defaults.environment,
    parse: defaults.parse,
    json: (role === "provider" && !isString(input.type)) || undefined,
    shape: shapes.of(input.type, DEFAULTS_AND_SECRETS),
  });
}

export function resourceDefinition(shapes: Shapes, resource: Resource, className: string): ResourceDefinition {
  const outputs = offeredOutputs(resource);
  const state = resource.state?.properties.map(({ name, secret, type }) => {
    return compact({ name, secret: secret || undefined, shape: shapes.of(type, SECRETS) });
  });
  return {
    deprecated: deprecationWarning(shapes, className, resource.deprecation),
    inputs: resource.inputs.map((input) => inputField(shapes, input, resource)),
    outputs: outputs.map(({ name }) => name),
    state,
    aliases: orNothing(resource.aliases),
    secretOutputs: orNothing(outputs.filter(({ secret }) => secret).map(({ name }) => name)),
    secretPaths: orNothing(nestedSecretPaths(outputs, shapes.marked)),
    replaceOnChanges: orNothing(replacePaths({ ...resource, outputs }, shapes.replacements)),
  };
}

function resultShape(shapes: Shapes, { result }: ProviderFunction): Shape | undefined {
  if (result?.kind !== "inline") return result && shapes.of(result.type, SECRETS);
  const fields = shapes.fields(result.object.properties, SECRETS);
  return fields.length > 0 ? { fields } : undefined;
}

/** As in published packages, a function's own inputs get no defaults, but objects inside them do. */
export function functionDefinition(shapes: Shapes, member: ProviderFunction, name: string): FunctionDefinition {
  const inputs = member.inputs?.properties ?? [];
  return {
    token: member.token,
    deprecated: deprecationWarning(shapes, name, member.deprecation),
    inputs: inputs.map((input) => compact({ name: input.name, shape: shapes.of(input.type, DEFAULTS) })),
    single: returnsSingleValue(member) || undefined,
    result: resultShape(shapes, member),
  };
}

export function methodDefinition(shapes: Shapes, method: ProviderFunction, name: string): FunctionDefinition {
  const definition = functionDefinition(shapes, { ...method, inputs: undefined }, name);
  const inputs = method.inputs?.properties ?? [];
  // A plain result cannot be secret, as one that is made from a secret would be.
  if (method.result?.plain) return { ...definition, inputs: inputs.map((input) => input.name), result: undefined };
  const fieldOf = (input: Property): Field => {
    return compact({
      name: input.name,
      secret: isNestedSecret(input) || undefined,
      shape: shapes.of(input.type, SECRETS),
    });
  };
  return { ...definition, inputs: inputs.map(fieldOf) };
}
