import { dirname, join, resolve } from "node:path";
import { entriesOf, isFile } from "../files.js";
import { isDeclaration } from "./source-tree.js";
import type { Tsconfig } from "./tsconfig.js";

const DEEPEST = 4;

function declarationsUnder(folder: string, depth: number): string[] {
  const entries = entriesOf(folder);
  if (depth > 0 && entries.some(({ name }) => name === "package.json")) return [];
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    if (!entry.isDirectory()) return isDeclaration(path) ? [path] : [];
    const isSkipped = entry.name === "node_modules" || entry.name.startsWith(".") || depth === DEEPEST;
    return isSkipped ? [] : declarationsUnder(path, depth + 1);
  });
}

/** The project's declaration files, which apply even if nothing imports them. */
export function ambientDeclarations(programDir: string, tsconfig: Tsconfig | undefined): string[] {
  if (!tsconfig) return declarationsUnder(programDir, 0);
  const base = dirname(tsconfig.path);
  const listed = (tsconfig.config.files ?? []).map((file) => resolve(base, file));
  const included = declarationsUnder(base, 0).filter(tsconfig.includes);
  return [...new Set([...listed, ...included])].filter((file) => isDeclaration(file) && isFile(file));
}
