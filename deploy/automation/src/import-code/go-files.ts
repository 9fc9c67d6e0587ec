import { appendNew, type ProgramFiles } from "./out-file.js";

const PACKAGE_CLAUSE = /^package \w+.*\n/m;
const IMPORTS = /^import \(\n([^)]*)\)\n/m;

/** The code is a whole file, of which a file that is there needs the function and perhaps some imports. */
function merge(code: string, present: string): string | undefined {
  const [block, lines] = IMPORTS.exec(code)!;
  const merged = appendNew(code.slice(code.indexOf(block) + block.length), present);
  const missing = lines!.split("\n").filter((line) => line !== "" && !present.includes(line.trim()));
  if (merged === undefined || missing.length === 0) return merged;
  const imports = missing.map((line) => `\nimport ${line.trim()}\n`).join("");
  return merged.replace(PACKAGE_CLAUSE, (clause) => clause + imports);
}

export const GO_FILES: ProgramFiles = { title: "Go", extension: ".go", pattern: /\.go$/, merge };
