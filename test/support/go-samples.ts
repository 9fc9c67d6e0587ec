// A Go file that declares every resource of a package twice: with its required inputs, and with all.
import { allResources, type PackageModel, type Property, type Type } from "@purlin/schema";
import type { ProgramValue } from "../../codegen/src/program.js";
import { go } from "./go.js";

const DEEPEST = 3;
const SCALARS = { string: "text", integer: 7, number: 1.5, boolean: true, any: "any" };

function sampleFields(properties: readonly Property[], depth: number): Map<string, ProgramValue> {
  const entries = properties.flatMap(({ name, type, required }) => {
    const value = required || depth > 0 ? sampleOf(type, depth - 1) : undefined;
    return value ? [[name, value] as const] : [];
  });
  return new Map(entries);
}

function sampleOf(type: Type, depth: number): ProgramValue | undefined {
  if (depth < -DEEPEST) return undefined;
  if (type.kind in SCALARS) return { kind: "scalar", value: SCALARS[type.kind] };
  if (type.kind === "enum") return { kind: "scalar", value: type.target.values.at(-1)!.value };
  if (type.kind === "union") return sampleOf(type.members[0], depth);
  if (type.kind === "object") return { kind: "map", fields: sampleFields(type.target.properties, depth) };
  if (type.kind === "asset" || type.kind === "archive") return { kind: "archive", members: new Map(), path: "." };
  if (type.kind !== "array" && type.kind !== "map") return undefined;
  const items = [sampleOf(type.element, depth) ?? []].flat();
  return type.kind === "array"
    ? { kind: "list", items }
    : { kind: "map", fields: new Map(items.map((item) => ["key", item])) };
}

function asJson(value: ProgramValue): unknown {
  if (value.kind === "list") return value.items.map(asJson);
  if (value.kind === "map") return Object.fromEntries(Array.from(value.fields, ([key, item]) => [key, asJson(item)]));
  return value.kind === "scalar" ? value.value : null;
}

/** The code is what `purlin import` prints. It declares `declareSample0`, and reads its secrets from `config`. */
export function sampleProgram(model: PackageModel) {
  const members = allResources(model).filter(({ isOverlay }) => !isOverlay);
  const classes = new Map(
    members.map((resource) => [resource.token, { inputs: resource.inputs, schema: { model, resource } }]),
  );
  const resources = members
    .flatMap(({ token, inputs }) => [0, DEEPEST].map((depth) => ({ type: token, inputs: sampleFields(inputs, depth) })))
    .map((sample, index) => ({
      ...sample,
      urn: `urn${index}`,
      name: `sample${index}`,
      label: `sample${index}`,
      isCustom: true,
    }));
  const { code, secrets } = go.program({ resources, classes, variables: new Map(), takenConfigKeys: [] } as any);
  const settings = Array.from(secrets, ([key, value]) => {
    const json = asJson(value);
    return [`proj:${key}`, typeof json === "string" ? json : JSON.stringify(json)];
  });
  return { code, count: resources.length, config: JSON.stringify(Object.fromEntries(settings)) };
}
