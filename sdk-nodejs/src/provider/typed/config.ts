import type {
  CheckFailure,
  CheckRequest,
  CheckResponseInit,
  DiffRequest,
  DiffResponseInit,
} from "@purlin/protocol/messages";
import { RpcCode, RpcError } from "@purlin/protocol/rpc";
import { parseUrn, splitUrn } from "@purlin/protocol/urn";
import {
  containsSecret,
  containsUnknown,
  fromJson,
  getProperty,
  isSecret,
  isSpecial,
  makeSecret,
} from "@purlin/protocol/values";
import type { JsonValue, PropertyMap, PropertyValue } from "@purlin/protocol/values";
import { didYouMean } from "@purlin/support";
import { formerNamesOf } from "@purlin/support/kit-options";
import { meaningOfName } from "@purlin/support/setting-names";
import { changedInputs, remarkedInputs, replacingInputs } from "./changes.js";
import { conformInputs, fromText, markSchemaSecrets, type Conformed } from "./conform.js";
import { toCurrentNames } from "./former-names.js";
import type { PackageSchema, Properties, PropertySchema } from "./schema.js";
import type { ServedProvider } from "./served-provider.js";

const ENGINE_KEYS = new Set(["version", "pluginDownloadURL"]);

function decodeSetting(schema: PackageSchema, type: PropertySchema, value: PropertyValue): PropertyValue {
  if (isSecret(value)) return makeSecret(decodeSetting(schema, type, value.value));
  if (typeof value !== "string") return value;
  const decoded = fromText(schema, type, value);
  return typeof decoded === "object" && !isSpecial(decoded) ? fromJson(decoded as JsonValue) : decoded;
}

/** By each name that a setting has or had. */
function settingTypes({ config }: PackageSchema): Properties {
  const { variables = {} } = config ?? {};
  const entries = Object.entries(variables).flatMap(([name, type]) => {
    return [name, ...formerNamesOf(type)].map((each) => [each, type] as const);
  });
  return Object.fromEntries(entries);
}

function currentSettings(schema: PackageSchema, given: PropertyMap): PropertyMap {
  return toCurrentNames(schema, { properties: schema.config?.variables }, declaredSettings(schema, given), () => {});
}

function declaredSettings(schema: PackageSchema, given: PropertyMap): PropertyMap {
  const entries = Object.entries(settingTypes(schema)).flatMap(([name, type]) => {
    const value = getProperty(given, name);
    return value === undefined ? [] : [[name, decodeSetting(schema, type, value)] as const];
  });
  return Object.fromEntries(entries);
}

function readSettings({ schema, env }: ServedProvider, given: PropertyMap): Conformed {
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

/** A setting may come as JSON text, in which a secret member cannot be marked by itself. */
function markSecretSettings(schema: PackageSchema, given: PropertyMap): PropertyMap {
  const decoded = markSchemaSecrets(schema, { properties: settingTypes(schema) }, declaredSettings(schema, given));
  const marked = Object.entries(given).map(([name, value]) => {
    return [name, containsSecret(getProperty(decoded, name) ?? null) ? makeSecret(value) : value] as const;
  });
  return Object.fromEntries(marked);
}

/** Whether config under the provider's name may be meant for other code: the program, or a component. */
function sharesNamespace({ schema, definition }: ServedProvider, urn: string): boolean {
  const parsed = parseUrn(urn);
  const isProjectName = parsed !== undefined && splitUrn(parsed).project === schema.name;
  return isProjectName || !schema.config?.variables || Object.keys(definition.components ?? {}).length > 0;
}

/** A misspelt setting would leave its default in force, such as the address of another server. */
function unknownSettings(served: ServedProvider, { urn, news }: CheckRequest): CheckFailure[] {
  const declared = Object.keys(served.schema.config?.variables ?? {});
  const accepted = Object.keys(settingTypes(served.schema));
  const unset = declared.filter((name) => !Object.hasOwn(news, name));
  const isKnown = (name: string): boolean => accepted.includes(name) || ENGINE_KEYS.has(name) || name.startsWith("__");
  const unknown = Object.keys(news).filter((name) => !isKnown(name) && news[name] !== null);
  return unknown.flatMap((property) => {
    const guess = didYouMean(property, unset);
    if (!guess && sharesNamespace(served, urn)) return [];
    const fix = guess ?? `Its settings are: ${declared.join(", ")}.`;
    return [{ property, reason: `The provider has no setting ${served.schema.name}:${property}. ${fix}` }];
  });
}

/** Defaults are not returned, so that a token from the environment is never saved in state. */
export function checkConfig(served: ServedProvider, request: CheckRequest): CheckResponseInit {
  const failures = [...unknownSettings(served, request), ...readSettings(served, request.news).failures];
  return { inputs: markSecretSettings(served.schema, request.news), failures };
}

export function diffConfig({ schema }: ServedProvider, request: DiffRequest): DiffResponseInit {
  const [olds, news] = [request.oldInputs ?? request.olds, request.news];
  // Engines differ on where they save this, and a stack that moves between them has not changed.
  const isSetting = (name: string): boolean => name !== "pluginDownloadURL";
  const variables = schema.config?.variables ?? {};
  const renamed = (given: PropertyMap): PropertyMap =>
    toCurrentNames(schema, { properties: variables }, given, () => {});
  const [before, after] = [renamed(olds), renamed(news)];
  const diffs = [...changedInputs(before, after), ...remarkedInputs(before, after)].filter(isSetting);
  const replaces = replacingInputs(schema, variables, currentSettings(schema, olds), currentSettings(schema, news));
  return { changes: diffs.length > 0 ? "some" : "none", diffs, replaces };
}

/** Credentials are always today's. Of the environment, which may hold them under any name, only a region is saved. */
function savableSettings(schema: PackageSchema, given: PropertyMap, values: PropertyMap): PropertyMap {
  const entries = Object.entries(schema.config?.variables ?? {}).flatMap(([name, setting]) => {
    const value = getProperty(values, name) ?? null;
    const meaning = meaningOfName(name);
    const isCredential = setting.secret || containsSecret(value) || meaning === "credential";
    const isGiven = (getProperty(given, name) ?? null) !== null;
    const isFromEnvironment = !isGiven && value !== (setting.default ?? null);
    const replacesProvider = isGiven && (setting.replaceOnChanges || setting.willReplaceOnChanges);
    const isLeftOut = isCredential || replacesProvider || (isFromEnvironment && meaning !== "region");
    return isLeftOut ? [] : [[name, value] as const];
  });
  return Object.fromEntries(entries);
}

export async function configure(served: ServedProvider, given: PropertyMap): Promise<void> {
  const { values, failures } = readSettings(served, given);
  if (failures.length > 0) throw new RpcError(RpcCode.invalidArgument, failures.map(({ reason }) => reason).join("\n"));
  served.config = values;
  if (containsUnknown(values)) return;
  served.savableSettings = savableSettings(served.schema, currentSettings(served.schema, given), values);
  served.client = await served.makeClient(values);
  served.configured = true;
}
