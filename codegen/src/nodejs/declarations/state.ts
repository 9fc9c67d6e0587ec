// The state that `get` takes, which mostly repeats the resource's arguments.
import type { InlineObject, Property } from "@purlin/schema";
import type { ResourceLayout } from "../layout/members.js";
import type { DeclarationFile } from "./file.js";
import { writeField, writeInterface } from "./interfaces.js";

/** With fewer repeated fields, the interface reads better written out. */
const FEWEST_INHERITED = 24;

function repeatedNames(file: DeclarationFile, { resource }: ResourceLayout, state: InlineObject): Set<string> {
  if (resource.inputs.length < FEWEST_INHERITED) return new Set();
  const textOf = (field: Property): string => file.capture(() => writeField(file, field, "args"));
  const inputs = new Set(resource.inputs.map(textOf));
  const repeated = state.properties.filter((field) => inputs.has(textOf(field)));
  return new Set(repeated.map(({ name }) => name));
}

/** A large state inherits the fields that it repeats, comments and all, so that the compiler reads them once. */
export function writeState(file: DeclarationFile, layout: ResourceLayout): void {
  const { resource, name, argsName, stateName } = layout;
  const { state } = resource;
  if (!state || !stateName) return;
  const repeated = repeatedNames(file, layout, state);
  if (repeated.size < FEWEST_INHERITED) return writeInterface(file, stateName, state, "args");
  const leftOut = resource.inputs.filter((input) => !repeated.has(input.name));
  const keys = leftOut.map((input) => file.literal(input.name)).join(" | ");
  const omit = name === "Omit" ? "globalThis.Omit" : "Omit";
  const base = keys ? `${omit}<${argsName}, ${keys}>` : argsName;
  const properties = state.properties.filter((field) => !repeated.has(field.name));
  writeInterface(file, `${stateName} extends ${base}`, { ...state, properties }, "args");
}
