import { Archive, Asset } from "../asset/index.js";
import { builtInKind, isThenable, setEntry } from "../markers.js";
import { isOutput, mapOutput, outputOfPromise } from "../output/output.js";
import { Resource } from "../resource/resource.js";
import { nestingProblem, step, type Trail } from "../trail.js";
import { isDryRun } from "./settings.js";

function exportMembers(object: object, trail: Trail | undefined): Record<string, unknown> {
  const isResource = Resource.isInstance(object);
  const members: Record<string, unknown> = {};
  for (const [key, member] of Object.entries(object)) {
    if (isResource && key.startsWith("__")) continue;
    setEntry(members, key, toExported(member, step(trail, object, key)));
  }
  // Pulumi's engine hides the unknown properties of objects with this mark.
  if (isResource && isDryRun()) members["@isPulumiResource"] = true;
  return members;
}

/** What a program exports, with each resource replaced by its properties. Outputs stay, and so do their secrets. */
export function toExported(value: unknown, trail?: Trail): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (isOutput(value)) return mapOutput(value, (inner) => toExported(inner, trail));
  if (isThenable(value)) return toExported(outputOfPromise(value), trail);
  if (Asset.isInstance(value) || Archive.isInstance(value)) return value;
  const problem = nestingProblem(trail, value);
  // Components often hold their parents and each other, and exporting one has always worked.
  if (problem?.includes("circular")) return Resource.isInstance(value) ? value.urn : undefined;
  // The serializer refuses what is too deep or not plain data, and names its place.
  if (problem) return value;
  if (Array.isArray(value)) return Array.from(value, (item, index) => toExported(item, step(trail, value, index)));
  return ["Object", "Module"].includes(builtInKind(value)) ? exportMembers(value, trail) : value;
}
