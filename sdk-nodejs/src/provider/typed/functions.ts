import type { InvokeRequest, InvokeResponseInit } from "@purlin/protocol/messages";
import { containsSecret, containsUnknown } from "@purlin/protocol/values";
import type { ProviderDefinition } from "../definition.js";
import { conformInputs, markSchemaSecrets } from "./conform.js";
import { withFormerNames } from "./former-names.js";
import type { Members } from "./members.js";
import { fromPlainObject, toPlainObject } from "./plain.js";
import { namedType, type FunctionSchema, type ObjectSchema, type PackageSchema, type TypeSchema } from "./schema.js";
import { restoreSecrets } from "./secrets.js";
import type { ServedProvider } from "./served-provider.js";

export type Functions = Members<NonNullable<ProviderDefinition["functions"]>[string], FunctionSchema>;

/** An SDK takes the only member of the answer as the result of a function with a single value. */
export const SINGLE_VALUE = "__result";

/** The fields of a result that is an object, whether it is declared in place or has a name. */
function resultObject(schema: PackageSchema, outputs: ObjectSchema & TypeSchema): ObjectSchema | undefined {
  if (outputs.properties) return outputs;
  const named = namedType(schema, outputs);
  return named?.type === "object" ? named : undefined;
}

export async function invoke(
  served: ServedProvider,
  functions: Functions,
  request: InvokeRequest,
): Promise<InvokeResponseInit> {
  const { code, schema } = functions.get(request.tok);
  const { values: args, failures } = conformInputs(served.schema, schema.inputs ?? {}, request.args, served.env);
  if (failures.length > 0) return { failures };
  if (!served.configured || containsUnknown(args)) return {};
  return served.run({ values: [args] }, async (context, texts) => {
    const result = await code(toPlainObject(args), context);
    const outputs = schema.outputs ?? schema.returnType;
    if (!outputs) return {};
    const object = resultObject(served.schema, outputs);
    const type = object ?? { properties: { [SINGLE_VALUE]: outputs } };
    const values = await fromPlainObject(object ? ((result ?? {}) as object) : { [SINGLE_VALUE]: result });
    // Anything in the result may have been worked out from a secret argument.
    const names = containsSecret(args) ? Object.keys(values) : [];
    const marked = markSchemaSecrets(served.schema, type, restoreSecrets(values, { like: {}, texts, names }));
    return { return: withFormerNames(served.schema, type, marked) };
  });
}
