import type { FieldRules, ResourceDefinition } from "./definitions.js";
import { defaultOf } from "./environment.js";
import { pulumi } from "./globals.js";
import { resourceOptsDefaults } from "./package.js";
import type { Options, Values } from "./sdk.js";
import { pickFields, prepareField, readField, rulesOf } from "./values.js";

export function hasType(value: unknown, token: string): boolean {
  return (value as { __pulumiType?: string } | null | undefined)?.__pulumiType === token;
}

function inputValue(field: FieldRules, args: Values | undefined, opts: Options | undefined): unknown {
  const given = readField(args, field.name);
  if (field.required && given === undefined && !opts?.urn) throw new Error(`Missing required property '${field.name}'`);
  if (field.const !== undefined) return field.const;
  const value = prepareField(field, given ?? defaultOf(field) ?? given, { defaults: true, secrets: true });
  return field.json ? pulumi.output(value).apply((known) => JSON.stringify(known)) : value;
}

/** An output is listed with no value, which makes the SDK add it to the resource. */
export function resourceInputs(definition: ResourceDefinition, args?: Values, opts?: Options): Values {
  if (definition.deprecated) pulumi.log.warn(definition.deprecated);
  if (opts?.id && definition.state) return pickFields(definition.state, args, { defaults: false, secrets: true });
  const inputs = opts?.id ? [] : definition.inputs.map(rulesOf);
  return Object.fromEntries([
    ...definition.outputs.map((name) => [name, undefined]),
    ...inputs.map((field) => [field.name, inputValue(field, args, opts)]),
  ]) as Values;
}

export function resourceOptions(definition: ResourceDefinition, opts?: Options): Options {
  const { aliases, secretOutputs, secretPaths, replaceOnChanges } = definition;
  const merged = pulumi.mergeOptions(resourceOptsDefaults(), opts ?? {});
  if (!aliases && !secretOutputs && !secretPaths && !replaceOnChanges) return merged;
  return pulumi.mergeOptions(merged, {
    ...(aliases && { aliases: aliases.map((type) => ({ type })) }),
    ...(secretOutputs && { additionalSecretOutputs: [...secretOutputs] }),
    // Only Purlin knows this option.
    ...(secretPaths && { __secretPaths: [...secretPaths] }),
    ...(replaceOnChanges && { replaceOnChanges: [...replaceOnChanges] }),
  });
}
