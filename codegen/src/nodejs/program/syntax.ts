import { escapeControls } from "@purlin/support";
import type { Syntax } from "../../text/syntax.js";
import { isAsciiIdentifier } from "../identifiers.js";
import { TYPESCRIPT } from "../syntax.js";

function scalar(value: unknown): string {
  return typeof value === "string" ? escapeControls(JSON.stringify(value)) : String(value);
}

function key(name: string): string {
  // A plain `__proto__` key would set the object's prototype.
  if (name === "__proto__") return `[${scalar(name)}]`;
  return isAsciiIdentifier(name) ? name : scalar(name);
}

/** Code for the user to keep. It holds no character that a terminal would act on, so it is safe to print. */
export const PROGRAM: Syntax = {
  ...TYPESCRIPT,
  header: [],
  importStatement: (alias, from) => `import * as ${alias} from ${scalar(from)};`,
  scalar,
  key,
};
