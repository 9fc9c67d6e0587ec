import type { FunctionDefinition } from "./definitions.js";
import { pulumi } from "./globals.js";
import { getPackage, resourceOptsDefaults } from "./package.js";
import type { Options, Output, Values } from "./sdk.js";
import { pickFields, prepare } from "./values.js";

function functionInputs(
  { deprecated, inputs }: FunctionDefinition,
  args: Values | undefined,
  isMethod = false,
): Values {
  if (deprecated) pulumi.log.warn(deprecated);
  return pickFields(inputs, args, { defaults: !isMethod, secrets: isMethod });
}

/** The whole result is secret when it has a field that the schema calls secret. */
function markResult({ result: shape }: FunctionDefinition, result: Output): Output {
  if (!shape) return result;
  return result.apply((value) => pulumi.output(prepare(shape, value, { defaults: false, secrets: true })));
}

export function invoke(definition: FunctionDefinition, args?: Values, opts?: Options): Promise<unknown> {
  const send = definition.single ? pulumi.runtime.invokeSingle : pulumi.runtime.invoke;
  const options = pulumi.mergeOptions(resourceOptsDefaults(), opts ?? {});
  const result = send(definition.token, functionInputs(definition, args), options, getPackage());
  if (!definition.result) return result;
  return result.then(async (value) => {
    // A promise has no room for marks. Making the secrets is enough for the engine to know their text.
    await markResult(definition, pulumi.output(value)).isSecret;
    return value;
  });
}

export function invokeOutput(definition: FunctionDefinition, args?: Values, opts?: Options): Output {
  const send = definition.single ? pulumi.runtime.invokeSingleOutput : pulumi.runtime.invokeOutput;
  const options = pulumi.mergeOptions(resourceOptsDefaults(), opts ?? {});
  return markResult(definition, send(definition.token, functionInputs(definition, args), options, getPackage()));
}

export function call(definition: FunctionDefinition, self: object, args?: Values): Output {
  const inputs = { __self__: self, ...functionInputs(definition, args, true) };
  const result = pulumi.runtime.call(definition.token, inputs, self, getPackage());
  const value = definition.single ? result.apply((fields) => Object.values(fields ?? {})[0]) : result;
  return markResult(definition, value);
}

export async function callPlain(definition: FunctionDefinition, self: object, args?: Values): Promise<unknown> {
  const result = call(definition, self, args);
  const [value, isKnown, isSecret] = await Promise.all([result.promise(true), result.isKnown, result.isSecret]);
  if (isKnown && !isSecret) return value;
  const fault = isKnown ? "a secret" : "an unknown";
  throw new Error(`The plain method ${definition.token} returned ${fault} value. This is a fault of its provider.`);
}
