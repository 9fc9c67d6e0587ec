// The schema's `language.go`.
import type { PackageModel } from "@purlin/schema";
import { didYouMean, escapeControls, isObject } from "@purlin/support";
import { UserError } from "../error-codes.js";

export interface GoOptions {
  readonly importBasePath?: string;
  readonly modulePath?: string;
  readonly rootPackageName?: string;
  readonly internalModuleName?: string;
  readonly moduleToPackage?: Readonly<Record<string, string>>;
  readonly packageImportAliases?: Readonly<Record<string, string>>;
  readonly internalDependencies?: readonly string[];
  readonly generateResourceContainerTypes?: boolean;
  readonly generateExtraInputTypes?: boolean;
  readonly disableInputTypeRegistrations?: boolean;
  readonly disableObjectDefaults?: boolean;
  readonly liftSingleValueMethodReturns?: boolean;
  readonly respectSchemaVersion?: boolean;
}

interface Rule {
  readonly accepts: (value: unknown) => boolean;
  /** Completes "It must be". */
  readonly wanted: string;
}

export function isImportPath(value: unknown): boolean {
  return typeof value === "string" && value.split("/").every((part) => /^[\w~][\w.~-]*(?<!\.)$/.test(part));
}

function isTextMap(value: unknown): boolean {
  return isObject(value) && Object.values(value).every((item) => typeof item === "string");
}

function only(supported: unknown): Rule {
  const wanted = `${JSON.stringify(supported)}, since Purlin has built no other value`;
  return { accepts: (value) => value === supported, wanted };
}

const SWITCH: Rule = { accepts: (value) => typeof value === "boolean", wanted: "true or false" };
const PATH: Rule = { accepts: isImportPath, wanted: "an import path, such as github.com/acme/shop/sdk/go/shop" };
const NAME: Rule = {
  accepts: (value) => isImportPath(value) && !String(value).includes("/"),
  wanted: "a package's name",
};
const TEXT_MAP: Rule = { accepts: isTextMap, wanted: "an object whose values are strings" };

const RULES = new Map<string, Rule>([
  ["importBasePath", PATH],
  ["modulePath", PATH],
  ["rootPackageName", NAME],
  ["internalModuleName", NAME],
  ["moduleToPackage", TEXT_MAP],
  ["packageImportAliases", TEXT_MAP],
  [
    "internalDependencies",
    { accepts: (value) => Array.isArray(value) && value.every(isImportPath), wanted: "a list of import paths" },
  ],
  ["generateResourceContainerTypes", SWITCH],
  ["generateExtraInputTypes", SWITCH],
  // Pulumi's generator declares the same with and without these two.
  ["omitExtraInputTypes", SWITCH],
  ["disableFunctionOutputVersions", SWITCH],
  ["disableInputTypeRegistrations", SWITCH],
  ["disableObjectDefaults", SWITCH],
  ["liftSingleValueMethodReturns", SWITCH],
  ["respectSchemaVersion", SWITCH],
  ["generics", only("none")],
  ["importPathPattern", only("{baseImportPath}/{module}")],
  ["pulumiSDKVersion", only(3)],
]);

/** Without those that Go's own tools write for an option that is not set. */
function givenOptions({ language }: PackageModel): [string, unknown][] {
  const entries = isObject(language.go) ? Object.entries(language.go) : [];
  return entries.filter(([, value]) => value !== null && value !== "" && value !== 0);
}

/** The valid ones, so that a schema that only Go refuses still has docs. */
export function optionsOf(model: PackageModel): GoOptions {
  return Object.fromEntries(givenOptions(model).filter(([key, value]) => RULES.get(key)?.accepts(value)));
}

export function checkOptions(model: PackageModel): void {
  const code = "codegen/unknown-option";
  if (!isObject(model.language.go ?? {})) {
    throw new UserError(`The schema's "language.go" is not an object.`, { code, fix: "Correct it, or remove it." });
  }
  for (const [key, value] of givenOptions(model)) {
    const rule = RULES.get(key);
    if (rule?.accepts(value)) continue;
    const option = escapeControls(`"language.go.${key}"`);
    if (!rule) {
      const fix = didYouMean(key, RULES.keys()) ?? "Remove it from the schema.";
      throw new UserError(`Purlin does not know the option ${option}.`, { code, fix });
    }
    const fix = `It must be ${rule.wanted}.`;
    throw new UserError(`The option ${option} cannot be ${escapeControls(JSON.stringify(value))}.`, { code, fix });
  }
}
