// The file of `import --file`, in Pulumi's format.
import { resolve } from "node:path";
import { Field, SettingsFile } from "@purlin/project";
import { type SourceLocation } from "@purlin/support";
import { UserError } from "../error-codes.js";

export interface ImportResource {
  readonly type: string;
  /** The variable in the printed code, and what other entries call this one. */
  readonly name?: string;
  /** The resource's name, where it is not `name`. */
  readonly logicalName?: string;
  readonly id?: string;
  /** A key of `nameTable`, or the `name` of another entry. */
  readonly parent?: string;
  /** A key of `nameTable`. */
  readonly provider?: string;
  readonly version?: string;
  readonly pluginDownloadUrl?: string;
  readonly properties?: readonly string[];
  readonly component?: boolean;
  readonly remote?: boolean;
  /** `value` is base64. */
  readonly parameterization?: { readonly pluginName: string; readonly pluginVersion: string; readonly value: string };
  /** `value` is base64. */
  readonly extension?: { readonly name: string; readonly version: string; readonly value: string };
}

export interface ImportDocument {
  readonly resources: readonly ImportResource[];
  /** URNs of resources in the state, by the names of their variables in the program. */
  readonly nameTable?: Readonly<Record<string, string>>;
  /** Where a part of the document is written, for errors. */
  readonly locate?: (path: readonly (string | number)[]) => SourceLocation;
}

export const BAD_IMPORT = "import/invalid";

const TEXT_KEYS = ["name", "logicalName", "id", "parent", "provider", "version", "pluginDownloadUrl"] as const;
const REFUSED_KEYS = ["inputs", "outputs"];
const RESOURCE_KEYS = ["type", ...TEXT_KEYS, "properties", "component", "remote", "parameterization", "extension"];

function refuse(field: Field, fix: string): void {
  if (field.isSet) throw field.error("is not supported.", fix);
}

function readParameterization(field: Field): ImportResource["parameterization"] {
  if (!field.isSet) return undefined;
  field.map(["pluginName", "pluginVersion", "value"]);
  return {
    pluginName: field.get("pluginName").requiredText(),
    pluginVersion: field.get("pluginVersion").requiredText(),
    value: field.get("value").text() ?? "",
  };
}

function readExtension(field: Field): ImportResource["extension"] {
  if (!field.isSet) return undefined;
  field.map(["name", "version", "value"]);
  return {
    name: field.get("name").requiredText(),
    version: field.get("version").requiredText(),
    value: field.get("value").text() ?? "",
  };
}

function readResource(field: Field): ImportResource {
  for (const key of REFUSED_KEYS) refuse(field.get(key), "Leave it out. The provider reads the resource by its ID.");
  field.map([...RESOURCE_KEYS, ...REFUSED_KEYS]);
  const properties = field.get("properties").items();
  return {
    type: field.get("type").requiredText(),
    ...Object.fromEntries(TEXT_KEYS.map((key) => [key, field.get(key).text() || undefined])),
    properties: properties.map((property) => property.requiredText()),
    component: field.get("component").flag(),
    remote: field.get("remote").flag(),
    parameterization: readParameterization(field.get("parameterization")),
    extension: readExtension(field.get("extension")),
  };
}

export function readImportFile(cwd: string, path: string): ImportDocument {
  const file = SettingsFile.read(resolve(cwd, path));
  if (!file.exists) {
    throw new UserError("There is no such file.", { code: BAD_IMPORT, at: { file: path }, fix: "Check the path." });
  }
  const root = new Field(file, BAD_IMPORT);
  refuse(root.get("providerInputs"), "Create the provider with `purlin up` first, and name it in `nameTable`.");
  root.map(["resources", "nameTable", "providerInputs", "$schema"]);
  const names = root.get("nameTable").entries();
  return {
    resources: root.get("resources").items().map(readResource),
    nameTable: Object.fromEntries(names.map(([name, urn]) => [name, urn.requiredText()])),
    locate: (place) => file.locate(place),
  };
}
