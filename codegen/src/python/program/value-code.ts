// Property values as Python expressions that fit a schema's types.
import type { EnumType, Type } from "@purlin/schema";
import { objectOf } from "../../analysis/object-search.js";
import { fits, isAbsent, nearestMember } from "../../analysis/value-fit.js";
import type { ArchiveValue, AssetValue, ProgramFields, ProgramValue } from "../../program.js";
import { fieldsOf, type Field } from "../layout/fields.js";
import { scalar } from "../syntax.js";
import { dictionary, spread } from "../tables/file.js";

export type ValuePath = readonly (string | number)[];

export interface ValueScope {
  /** The name of Pulumi's SDK, which is imported once this has been called. */
  runtime(): string;
  /** The expression, with its type hidden from a type checker. */
  untyped(code: string): string;
  /** An expression that gives the secret without holding it. */
  secret(path: ValuePath, value: ProgramValue): string;
  /** Such as `shop.Size.SMALL`. Nothing for a value that the enum does not list. */
  enumMember(type: EnumType, value: unknown): string | undefined;
  variableOf(urn: string): string | undefined;
}

interface Place {
  readonly path: ValuePath;
  readonly scope: ValueScope;
  /** Published packages do not rename the keys inside a union, so those are written as in the schema. */
  readonly keepsWireNames: boolean;
}

export interface Member {
  readonly key: string;
  /** Nothing for a key that the schema does not have. */
  readonly field: Field | undefined;
  readonly code: string;
}

const LONGEST_LIST = 60;

function listCode(items: readonly string[]): string {
  const line = `[${items.join(", ")}]`;
  return line.length <= LONGEST_LIST && !line.includes("\n") ? line : spread("[", items, "]");
}

function assetCode(value: AssetValue | ArchiveValue, scope: ValueScope): string {
  const make = (kind: string, argument: string): string => `${scope.runtime()}.${kind}(${argument})`;
  const noun = value.kind === "asset" ? "Asset" : "Archive";
  if (value.path !== undefined) return make(`File${noun}`, scalar(value.path));
  if (value.uri !== undefined) return make(`Remote${noun}`, scalar(value.uri));
  if (value.kind === "asset") return make("StringAsset", scalar(value.text ?? ""));
  return make(
    "AssetArchive",
    dictionary(Array.from(value.members, ([name, member]) => [name, assetCode(member, scope)])),
  );
}

/** The members of an object type, or of a resource's inputs. */
export function membersOf(values: ProgramFields, fields: readonly Field[], place: Place): Member[] {
  const given = [...values].filter(([, value]) => !isAbsent(value));
  return given.map(([key, value]) => {
    const field = fields.find(({ property }) => property.name === key);
    const path = [...place.path, key];
    const code = field?.property.secret
      ? place.scope.secret(path, value)
      : valueCode(value, field?.property.type, { ...place, path });
    return { key, field, code };
  });
}

function typedCode(
  value: Exclude<ProgramValue, { kind: "secret" | "unknown" | "resource" }>,
  type: Type | undefined,
  place: Place,
): string {
  if (value.kind === "scalar") return scalar(value.value);
  if (value.kind === "asset" || value.kind === "archive") return assetCode(value, place.scope);
  const element = type?.kind === "array" || type?.kind === "map" ? type.element : undefined;
  const itemCode = (item: ProgramValue, key: string | number): string =>
    valueCode(item, element, { ...place, path: [...place.path, key] });
  if (value.kind === "list") return listCode(value.items.map(itemCode));
  const object = type && objectOf(type);
  if (!object) return dictionary(Array.from(value.fields, ([key, item]) => [key, itemCode(item, key)]));
  const members = membersOf(value.fields, fieldsOf(object.properties), place);
  return dictionary(members.map(({ key, field, code }) => [place.keepsWireNames ? key : (field?.name ?? key), code]));
}

function valueCode(value: ProgramValue, type: Type | undefined, place: Place): string {
  const { scope } = place;
  if (value.kind === "secret") return scope.secret(place.path, value);
  if (value.kind === "unknown") return scope.untyped("None");
  if (value.kind === "resource") return scope.variableOf(value.urn) ?? scope.untyped(scalar(value.id ?? value.urn));
  const chosen = type?.kind === "union" ? nearestMember(value, type.members) : type;
  const keepsWireNames = place.keepsWireNames || (type?.kind === "union" && value.kind !== "scalar");
  const member =
    chosen?.kind === "enum" && value.kind === "scalar" && !keepsWireNames
      ? scope.enumMember(chosen.target, value.value)
      : undefined;
  const code = member ?? typedCode(value, chosen, { ...place, keepsWireNames });
  if (place.keepsWireNames) return code;
  // What a provider reads does not always match its own schema. Changing the value would show as a change.
  return keepsWireNames || (type && !fits(value, type)) ? scope.untyped(code) : code;
}
