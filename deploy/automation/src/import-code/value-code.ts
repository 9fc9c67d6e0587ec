// Property values as TypeScript expressions that fit a schema's types.
import { printableLine, shownKeys } from "@purlin/display";
import type { Urn } from "@purlin/protocol/urn";
import {
  getProperty,
  isArchive,
  isAsset,
  isList,
  isMap,
  isOutputValue,
  isResourceReference,
  isSecret,
  isUnknown,
  revealSecrets,
} from "@purlin/protocol/values";
import type { Archive, Asset, PropertyMap, PropertyPath, PropertyValue } from "@purlin/protocol/values";
import type { Property, Type } from "@purlin/schema";
import { isIdentifier } from "./identifiers.js";

export interface ValueScope {
  /** The variable of the SDK, which is imported once this has been called. */
  runtime(): string;
  /** An expression that gives the secret without holding it. */
  secret(path: PropertyPath, value: PropertyValue): string;
  variableOf(urn: Urn): string | undefined;
}

/** Holds no character that a terminal would act on, so the code is safe to print. */
export function stringCode(text: string): string {
  return printableLine(JSON.stringify(text));
}

function keyCode(key: string): string {
  // A plain `__proto__` key would set the object's prototype.
  if (key === "__proto__") return `[${stringCode(key)}]`;
  return isIdentifier(key) ? key : stringCode(key);
}

/** The line break makes the formatter put each member on a line of its own. */
function objectCode(members: readonly (readonly [key: string, code: string])[]): string {
  return members.length === 0 ? "{}" : `{\n${members.map(([key, code]) => `${keyCode(key)}: ${code},`).join("\n")}}`;
}

function fitsProperties(value: PropertyMap, properties: readonly Property[]): boolean {
  const names = new Set(properties.map(({ name }) => name));
  const hasRequired = properties.every(({ name, required, default: fallback }) => {
    return !required || fallback !== undefined || getProperty(value, name) != null;
  });
  return hasRequired && shownKeys(value).every((key) => value[key] === null || names.has(key));
}

/** Whether the value's own shape is what the type allows. Its members are judged when they are written. */
function fits(value: PropertyValue, type: Type): boolean {
  switch (type.kind) {
    case "string":
    case "boolean":
      return typeof value === type.kind;
    case "integer":
    case "number":
      return typeof value === "number";
    case "array":
      return isList(value);
    case "map":
      return isMap(value);
    case "object":
      return isMap(value) && fitsProperties(value, type.target.properties);
    case "enum":
      return type.target.values.some((member) => member.value === value);
    case "union":
      return type.members.some((member) => fits(value, member));
    case "asset":
      return isAsset(value) || isArchive(value);
    case "archive":
      return isArchive(value);
    default:
      return true;
  }
}

/** An object that fits no member may still hold what one of them marks as secret. */
function nearestMember(value: PropertyValue, members: readonly Type[]): Type | undefined {
  return members.find((member) => fits(value, member)) ?? members.find(({ kind }) => kind === "object");
}

function assetCode(value: Asset | Archive, scope: ValueScope): string {
  const make = (kind: string, argument: string): string => `new ${scope.runtime()}.asset.${kind}(${argument})`;
  const noun = isAsset(value) ? "Asset" : "Archive";
  if (value.path !== undefined) return make(`File${noun}`, stringCode(value.path));
  if (value.uri !== undefined) return make(`Remote${noun}`, stringCode(value.uri));
  if (isAsset(value)) return make("StringAsset", stringCode(value.text ?? ""));
  const members = Object.entries(value.assets ?? {}).map(([name, member]) => [name, assetCode(member, scope)] as const);
  return make("AssetArchive", objectCode(members));
}

/** The members of an object type, or of a resource's inputs. With no `properties`, nothing is known of them. */
export function propertiesCode(
  value: PropertyMap,
  properties: readonly Property[] | undefined,
  path: PropertyPath,
  scope: ValueScope,
): string {
  const keys = shownKeys(value).filter((key) => value[key] !== null);
  const members = keys.map((key) => {
    const property = properties?.find(({ name }) => name === key);
    const [member, place] = [value[key]!, [...path, key]];
    const code = property?.secret
      ? scope.secret(place, revealSecrets(member))
      : valueCode(member, property?.type, place, scope);
    return [key, code] as const;
  });
  return objectCode(members);
}

function containerCode(
  value: PropertyMap | readonly PropertyValue[],
  type: Type | undefined,
  path: PropertyPath,
  scope: ValueScope,
): string {
  const element = type?.kind === "array" || type?.kind === "map" ? type.element : undefined;
  if (isList(value))
    return `[${value.map((item, index) => valueCode(item, element, [...path, index], scope)).join(", ")}]`;
  if (type?.kind === "object") return propertiesCode(value, type.target.properties, path, scope);
  return objectCode(shownKeys(value).map((key) => [key, valueCode(value[key]!, element, [...path, key], scope)]));
}

function valueCode(value: PropertyValue, type: Type | undefined, path: PropertyPath, scope: ValueScope): string {
  if (isSecret(value) || (isOutputValue(value) && value.secret)) return scope.secret(path, revealSecrets(value));
  if (isOutputValue(value)) return valueCode(value.value, type, path, scope);
  if (isUnknown(value)) return "undefined as any";
  if (isResourceReference(value)) {
    return scope.variableOf(value.urn) ?? `${stringCode(typeof value.id === "string" ? value.id : value.urn)} as any`;
  }
  const chosen = type?.kind === "union" ? nearestMember(value, type.members) : type;
  let code: string;
  if (isAsset(value) || isArchive(value)) code = assetCode(value, scope);
  else if (isList(value) || isMap(value)) code = containerCode(value, chosen, path, scope);
  else code = typeof value === "string" ? stringCode(value) : String(value);
  // What a provider reads does not always match its own schema. Changing the value would show as a change.
  return type && !fits(value, type) ? `${code} as any` : code;
}
