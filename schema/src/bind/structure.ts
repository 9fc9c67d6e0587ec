// Checks the kind of every value and takes out those that are wrong, so that the binder can trust the rest
// and report its own findings in the same run.
import { didYouMean } from "@purlin/support";
import type { ErrorObject } from "ajv";
import { escapeKey, keysOf, quote, type Finding } from "../diagnostics.js";
import type { PackageSpec } from "../spec.js";
import * as validators from "./validators.built.js";

type Container = Record<string, unknown>;

export interface Structure {
  readonly spec: PackageSpec;
  readonly findings: Finding[];
  /** Pointers of values that were taken out, and of what held them. A further finding there would mislead. */
  readonly damaged: Set<string>;
}

const SECTIONS = [
  ["types", validators.validateType],
  ["resources", validators.validateResource],
  ["functions", validators.validateFunction],
] as const;

const KIND_NAMES: Record<string, string> = {
  string: "a string",
  number: "a number",
  boolean: "true or false",
  object: "an object",
  array: "a list",
};

function isContainer(value: unknown): value is Container {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function structuralErrors(root: Container): ErrorObject[] {
  const errors = validators.validatePackage(root) ? [] : [...validators.validatePackage.errors!];
  for (const [section, validate] of SECTIONS) {
    const members = root[section];
    if (!isContainer(members)) continue;
    for (const token of Object.keys(members)) {
      if (validate(members[token])) continue;
      const prefix = `/${section}/${escapeKey(token)}`;
      for (const error of validate.errors!) errors.push({ ...error, instancePath: prefix + error.instancePath });
    }
  }
  return errors;
}

function valueAt(root: Container, keys: readonly string[]): Container | undefined {
  return keys.reduce<Container | undefined>((parent, key) => parent?.[key] as Container | undefined, root);
}

function mendUnknownKey(root: Container, error: ErrorObject, { findings }: Structure): void {
  const key = error.params.additionalProperty as string;
  const known = Object.keys(error.parentSchema!.properties as Container);
  const holder = valueAt(root, keysOf(error.instancePath));
  if (!holder) return;
  // Pulumi matches keys whatever their case, and published schemas rely on it: "pluginDownloadUrl".
  const meant = known.find((name) => name.toLowerCase() === key.toLowerCase());
  if (meant) holder[meant] ??= holder[key];
  delete holder[key];
  if (meant) return;
  findings.push({
    code: "schema/unknown-key",
    pointer: `${error.instancePath}/${escapeKey(key)}`,
    message: `The key ${quote(key)} means nothing here, and is ignored.`,
    fix: didYouMean(key, known) ?? "Remove it.",
  });
}

function wrongKind(error: ErrorObject, kinds: readonly string[]): Finding {
  const [owner, key] = ["", ...keysOf(error.instancePath)].slice(-2);
  const wanted = kinds.map((kind) => KIND_NAMES[kind]).join(", or ");
  const needsQuotes = kinds.includes("string") && typeof error.data !== "object";
  return {
    code: "schema/wrong-kind",
    pointer: error.instancePath,
    message: `${quote(key)}${owner ? ` of ${quote(owner)}` : ""} must be ${wanted}, but it is ${quote(error.data)}.`,
    fix: needsQuotes ? "Put the value in quotes." : `Write ${wanted} there.`,
  };
}

function mendWrongKind(root: Container, error: ErrorObject, { findings, damaged }: Structure): void {
  const pointer = error.instancePath;
  const keys = keysOf(pointer);
  const holder = valueAt(root, keys.slice(0, -1));
  const kinds = [error.params.type as string | string[]].flat();
  // Go writes null for an empty list or map, and reads it as nothing.
  const isAbsent = error.data == null && !Array.isArray(holder);
  if (!isAbsent) {
    findings.push(wrongKind(error, kinds));
    damaged.add(pointer).add(pointer.slice(0, pointer.lastIndexOf("/")));
  }
  if (!holder) return;
  if (kinds.includes("object") && !isAbsent) holder[keys.at(-1)!] = {};
  else if (Array.isArray(holder)) holder[keys.at(-1)!] = "";
  else delete holder[keys.at(-1)!];
}

export function checkStructure(value: unknown): Structure | Finding {
  if (!isContainer(value)) {
    const message = `A schema must be an object, but this is ${quote(value)}.`;
    return { code: "schema/wrong-kind", pointer: "", message, fix: 'The smallest schema is {"name": "my-package"}.' };
  }
  let errors = structuralErrors(value);
  // The copy also parts values that YAML aliases share, so that each is mended by itself.
  const root = errors.length === 0 ? value : (JSON.parse(JSON.stringify(value)) as Container);
  const structure: Structure = { spec: root as unknown as PackageSpec, findings: [], damaged: new Set() };
  // A key whose case was mended has not been validated yet.
  for (; errors.length > 0; errors = structuralErrors(root)) {
    for (const error of errors) {
      const mend = error.keyword === "additionalProperties" ? mendUnknownKey : mendWrongKind;
      mend(root, error, structure);
    }
  }
  return structure;
}
