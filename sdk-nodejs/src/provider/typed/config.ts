import type { CheckResponseInit, DiffRequest, DiffResponseInit } from "@purlin/protocol/messages";
import { RpcCode, RpcError } from "@purlin/protocol/rpc";
import { containsUnknown, fromJson, getProperty, isSecret, isSpecial, makeSecret } from "@purlin/protocol/values";
import type { JsonValue, PropertyMap, PropertyValue } from "@purlin/protocol/values";
import { changedInputs, remarkedInputs, replacingInputs } from "./changes.js";
import { conformInputs, fromText, markSchemaSecrets, type Conformed } from "./conform.js";
import { toPlainObject } from "./plain.js";
import type { PackageSchema, PropertySchema } from "./schema.js";
import type { Session } from "./session.js";

function decodeSetting(schema: PackageSchema, type: PropertySchema, value: PropertyValue): PropertyValue {
  if (isSecret(value)) return makeSecret(decodeSetting(schema, type, value.value));
  if (typeof value !== "string") return value;
  const decoded = fromText(schema, type, value);
  return typeof decoded === "object" && !isSpecial(decoded) ? fromJson(decoded as JsonValue) : decoded;
}

/** Other keys are passed over: the engine adds its own, and a project may share the provider's namespace. */
function declaredSettings(schema: PackageSchema, given: PropertyMap): PropertyMap {
  const entries = Object.entries(schema.config?.variables ?? {}).flatMap(([name, type]) => {
    const value = getProperty(given, name);
    return value === undefined ? [] : [[name, decodeSetting(schema, type, value)] as const];
  });
  return Object.fromEntries(entries);
}

function readSettings({ schema, env }: Session, given: PropertyMap): Conformed {
  const { variables = {}, defaults } = schema.config ?? {};
  const type = { properties: variables, required: defaults };
  const { values, failures } = conformInputs(schema, type, declaredSettings(schema, given), env);
  const explained = failures.map(({ property, reason }) => {
    const setting = getProperty(variables, property);
    const command = `purlin config set ${setting?.secret ? "--secret " : ""}${schema.name}:${property} VALUE`;
    return { property, reason: `The setting ${schema.name}:${reason}${setting ? ` Set it with \`${command}\`.` : ""}` };
  });
  return { values, failures: explained };
}

/** Defaults are not returned, so that a token from the environment is never saved in state. */
export function checkConfig(session: Session, given: PropertyMap): CheckResponseInit {
  const secrets = Object.entries(session.schema.config?.variables ?? {}).filter(([, { secret }]) => secret);
  const properties = Object.fromEntries(secrets.map(([name]) => [name, { secret: true }]));
  const inputs = markSchemaSecrets(session.schema, { properties }, given);
  return { inputs, failures: readSettings(session, given).failures };
}

export function diffConfig({ schema }: Session, request: DiffRequest): DiffResponseInit {
  const [olds, news] = [request.oldInputs ?? request.olds, request.news];
  // Engines differ on where they save this, and a stack that moves between them has not changed.
  const isSetting = (name: string): boolean => name !== "pluginDownloadURL";
  const diffs = [...changedInputs(olds, news), ...remarkedInputs(olds, news)].filter(isSetting);
  const variables = schema.config?.variables ?? {};
  const replaces = replacingInputs(schema, variables, declaredSettings(schema, olds), declaredSettings(schema, news));
  return { changes: diffs.length > 0 ? "some" : "none", diffs, replaces };
}

export async function configure(session: Session, given: PropertyMap): Promise<void> {
  const { values, failures } = readSettings(session, given);
  if (failures.length > 0) throw new RpcError(RpcCode.invalidArgument, failures.map(({ reason }) => reason).join("\n"));
  session.config = values;
  if (containsUnknown(values)) return;
  session.client = await session.run({ values: [] }, async ({ log, signal }) => {
    return session.definition.configure?.(toPlainObject(values), { log, signal });
  });
  session.configured = true;
}
