import { HEADER } from "../options.js";
import { stringLiteral } from "../text/names.js";
import { specifier } from "../text/paths.js";

export function requireOf(from: string, to: string): string {
  return `require(${stringLiteral(specifier(from, to))})`;
}

/** A CommonJS file that `import` can also load. Its sections are set off by blank lines. */
export function codeFile(sections: readonly string[]): string {
  const prologue = `${HEADER}"use strict";\nObject.defineProperty(exports, "__esModule", { value: true });\n`;
  return [prologue, ...sections.filter(Boolean)].join("\n");
}

export function requireUtilities(from: string): string {
  return `const utilities = ${requireOf(from, "utilities")};\n`;
}

/** Node finds the names for `import { ... }` by looking for assignments, and getters are none. */
export function announceExports(names: readonly string[]): string {
  return names.map((name) => `exports.${name} = undefined;\n`).join("");
}
