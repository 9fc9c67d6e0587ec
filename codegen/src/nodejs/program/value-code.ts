// Property values as TypeScript expressions that fit a schema's types.
import type { Property, Type } from "@purlin/schema";
import { fits, isAbsent, nearestMember } from "../../analysis/value-fit.js";
import type { ArchiveValue, AssetValue, ProgramFields, ProgramValue } from "../../program.js";
import type { Writer } from "../../text/writer.js";
import { jsonCode } from "./json-code.js";

export type ValuePath = readonly (string | number)[];

export interface ValueScope {
  readonly file: Writer;
  /** The variable of the SDK, which is imported once this has been called. */
  runtime(): string;
  /** An expression that gives the secret without holding it. */
  secret(path: ValuePath, value: ProgramValue): string;
  variableOf(urn: string): string | undefined;
  /** An expression that gets the value from where it came from, if that is known. */
  sourceCode(value: ProgramValue, type: Type | undefined, path: ValuePath): string | undefined;
}

type MemberCode = readonly [key: string, code: string];

/** The line break makes the formatter put each member on a line of its own. */
function objectCode(members: readonly MemberCode[], { file }: ValueScope): string {
  if (members.length === 0) return "{}";
  const lines = members.map(([key, code]) => `${file.key(key)}: ${code},`);
  return `{\n${lines.join("\n")}}`;
}

function assetCode(value: AssetValue | ArchiveValue, scope: ValueScope): string {
  const { file } = scope;
  const make = (kind: string, argument: string): string => `new ${scope.runtime()}.asset.${kind}(${argument})`;
  const noun = value.kind === "asset" ? "Asset" : "Archive";
  if (value.path !== undefined) return make(`File${noun}`, file.literal(value.path));
  if (value.uri !== undefined) return make(`Remote${noun}`, file.literal(value.uri));
  if (value.kind === "asset") return make("StringAsset", file.literal(value.text ?? ""));
  const members = Array.from(value.members, ([name, member]): MemberCode => [name, assetCode(member, scope)]);
  return make("AssetArchive", objectCode(members, scope));
}

/** The members of an object type, or of a resource's inputs. With no `properties`, nothing is known of them. */
export function propertiesCode(
  fields: ProgramFields,
  properties: readonly Property[] | undefined,
  path: ValuePath,
  scope: ValueScope,
): string {
  const given = [...fields].filter(([, value]) => !isAbsent(value));
  const members = given.map(([key, value]): MemberCode => {
    const property = properties?.find(({ name }) => name === key);
    const place = [...path, key];
    if (!property?.secret) return [key, valueCode(value, property?.type, place, scope)];
    return [key, scope.sourceCode(value, property.type, place) ?? scope.secret(place, value)];
  });
  return objectCode(members, scope);
}

function uncastCode(
  value: Exclude<ProgramValue, { kind: "secret" | "unknown" | "resource" }>,
  type: Type | undefined,
  path: ValuePath,
  scope: ValueScope,
): string {
  if (value.kind === "scalar") {
    const json =
      typeof value.value === "string" && type?.kind === "string" ? jsonCode([value.value], scope) : undefined;
    return json ?? scope.file.literal(value.value);
  }
  if (value.kind === "asset" || value.kind === "archive") return assetCode(value, scope);
  const element = type?.kind === "array" || type?.kind === "map" ? type.element : undefined;
  const itemCode = (item: ProgramValue, key: string | number): string =>
    valueCode(item, element, [...path, key], scope);
  if (value.kind === "list") return `[${value.items.map(itemCode).join(", ")}]`;
  if (type?.kind === "object") return propertiesCode(value.fields, type.target.properties, path, scope);
  const members = Array.from(value.fields, ([key, item]): MemberCode => [key, itemCode(item, key)]);
  return objectCode(members, scope);
}

export function valueCode(value: ProgramValue, type: Type | undefined, path: ValuePath, scope: ValueScope): string {
  const fromSource = scope.sourceCode(value, type, path);
  if (fromSource !== undefined) return fromSource;
  if (value.kind === "secret") return scope.secret(path, value);
  if (value.kind === "unknown") return "undefined as any";
  if (value.kind === "resource") {
    return scope.variableOf(value.urn) ?? `${scope.file.literal(value.id ?? value.urn)} as any`;
  }
  const chosen = type?.kind === "union" ? nearestMember(value, type.members) : type;
  const code = uncastCode(value, chosen, path, scope);
  // What a provider reads does not always match its own schema. Changing the value would show as a change.
  return type && !fits(value, type) ? `${code} as any` : code;
}
