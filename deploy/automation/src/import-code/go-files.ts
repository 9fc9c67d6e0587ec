import { appendNew, type ProgramFiles } from "./out-file.js";

const PACKAGE_CLAUSE = /^package \w+.*\n/m;
const IMPORTS = /^import \(\n([^)]*)\)\n/m;
const FUNCTION_NAME = /^func (\w+)\(/m;

/** A function is named after a resource, and resources of different types may share a name. */
function withFreeName(declaration: string, present: string): string {
  const name = FUNCTION_NAME.exec(declaration)![1]!;
  for (let number = 1; ; number++) {
    const candidate = number === 1 ? name : `${name}${number}`;
    const renamed = declaration
      .replace(`Call ${name} `, `Call ${candidate} `)
      .replace(FUNCTION_NAME, `func ${candidate}(`);
    if (!present.includes(`func ${candidate}(`) || present.includes(renamed.trim())) return renamed;
  }
}

/** The code is a whole file, of which a file that is there needs the function and perhaps some imports. */
function merge(code: string, present: string): string | undefined {
  const [block, lines] = IMPORTS.exec(code)!;
  const declaration = code.slice(code.indexOf(block) + block.length);
  const merged = appendNew(withFreeName(declaration, present), present);
  const missing = lines!.split("\n").filter((line) => line !== "" && !present.includes(line.trim()));
  if (merged === undefined || missing.length === 0) return merged;
  const imports = missing.map((line) => `\nimport ${line.trim()}\n`).join("");
  return merged.replace(PACKAGE_CLAUSE, (clause) => clause + imports);
}

export const GO_FILES: ProgramFiles = { title: "Go", extension: ".go", pattern: /\.go$/, merge };
