import { isUserError, LineIndex, TOO_LARGE, type InputLimits } from "@purlin/support";
import * as yaml from "@purlin/support/yaml";
import { keysOf } from "../diagnostics.js";
import { isTooDeep, MAX_DEPTH, tooDeep, unreadable, type Position, type SchemaDocument } from "./document.js";

/** YAML takes some fifty times as long to read as JSON, and as much more memory. */
const LIMITS: InputLimits = { depth: MAX_DEPTH, values: 1_000_000, megabytes: 32 };

function parse(text: string, file: string): yaml.YamlDocument {
  try {
    return yaml.readYaml(text, file, LIMITS);
  } catch (error) {
    if (!isUserError(error)) throw error;
    const position = { line: error.at?.line ?? 1, column: error.at?.column };
    const message = error.problem;
    if (error.code === TOO_LARGE) {
      const fix = "Use fewer aliases and less nesting, and write a very large schema as JSON.";
      throw unreadable(file, { code: "schema/limit", message, fix, position });
    }
    throw unreadable(file, { message, fix: error.fix ?? "Check the indentation, quotes and keys here.", position });
  }
}

export function readYaml(text: string, file: string): SchemaDocument {
  const { root, value } = parse(text, file);
  if (isTooDeep(value)) throw tooDeep(file);
  const lines = new LineIndex(text);
  const positionOf = (pointer: string): Position => {
    const { node, key } = yaml.nearestNode(root, keysOf(pointer));
    return lines.positionAt((key ?? node)?.range[0] ?? 0);
  };
  return {
    file,
    value,
    locate: (pointers) => new Map(pointers.map((pointer) => [pointer, positionOf(pointer)])),
    // YAML refuses them while parsing.
    duplicateKeys: () => [],
  };
}
