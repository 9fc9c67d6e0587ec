import { appendNew, type ProgramFiles } from "./out-file.js";

const IMPORT = /^import .*\n/gm;

function merge(code: string, present: string): string | undefined {
  const lines = new Set(present.split("\n").map((line) => line.trimEnd()));
  const withoutKnownImports = code.replace(IMPORT, (line) => (lines.has(line.trimEnd()) ? "" : line));
  return appendNew(withoutKnownImports, present);
}

export const PYTHON_FILES: ProgramFiles = { title: "Python", extension: ".py", pattern: /\.py$/, merge };
