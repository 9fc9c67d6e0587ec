// A kubeconfig, URL or connection string has a place and credentials in one value.
import { fromJson, isList, isMap, valuesEqual, type JsonValue, type PropertyValue } from "@purlin/protocol/values";
import { SETTINGS_LIMITS } from "@purlin/support";
import { meaningOfName } from "@purlin/support/setting-names";
import { readYaml } from "@purlin/support/yaml";

/** As in `postgres://ann:pw@host/db`, and in MySQL's `ann:pw@tcp(host)/db`. */
const USER_INFO = /^([\w+.:-]+:\/\/)[^/?#]*@|^[^\s:/;=]+:[^\s/]*@/;
/** The part of a kubeconfig that logs in, and the short names of ODBC and Azure. */
const LOGIN_FIELDS: ReadonlySet<string> = new Set(["users", "uid", "sig"]);

export function leadToOnePlace(before: PropertyValue, after: PropertyValue): boolean {
  return valuesEqual(placeIn(before), placeIn(after));
}

function logsIn(field: string): boolean {
  return LOGIN_FIELDS.has(field.trim().toLowerCase()) || meaningOfName(field.trim()) === "credential";
}

function placeIn(value: PropertyValue): PropertyValue {
  if (typeof value !== "string") return withoutLogin(value);
  return value.trim().includes("\n") ? withoutLogin(parseDocument(value)) : placeInLine(value);
}

function withoutLogin(value: PropertyValue): PropertyValue {
  if (isList(value)) return value.map(withoutLogin);
  if (!isMap(value)) return value;
  const kept = Object.entries(value).filter(([field]) => !logsIn(field));
  return Object.fromEntries(kept.map(([field, member]) => [field, withoutLogin(member)]));
}

function parseDocument(text: string): PropertyValue {
  try {
    return fromJson(readYaml(text, "a provider's setting", SETTINGS_LIMITS).value as JsonValue);
  } catch {
    return text;
  }
}

function placeInLine(text: string): string[] {
  // Where semicolons part the fields, a name may have a space in it, as `User Id` does.
  const separator = text.includes(";") ? ";" : /[?&\s]/;
  const fields = text.trim().replace(USER_INFO, "$1").split(separator);
  return fields.filter((field) => !field.includes("=") || !logsIn(field.slice(0, field.indexOf("="))));
}
