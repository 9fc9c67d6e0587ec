import { dirname, join, resolve } from "node:path";
import { entriesOf, isFile } from "../files.js";
import { isDeclaration, isTypeScript } from "./source-tree.js";
import type { Tsconfig } from "./tsconfig.js";

const DEEPEST = 4;

function typeScriptUnder(folder: string, depth: number): string[] {
  const entries = entriesOf(folder);
  if (depth > 0 && entries.some(({ name }) => name === "package.json")) return [];
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    if (!entry.isDirectory()) return isTypeScript(path) ? [path] : [];
    const isSkipped = entry.name === "node_modules" || entry.name.startsWith(".") || depth === DEEPEST;
    return isSkipped ? [] : typeScriptUnder(path, depth + 1);
  });
}

/** The files whose global types apply even if nothing imports them: declarations, or with ts-node's `files` all. */
export function ambientDeclarations(programDir: string, tsconfig: Tsconfig | undefined): string[] {
  if (!tsconfig) return typeScriptUnder(programDir, 0).filter(isDeclaration);
  const base = dirname(tsconfig.path);
  const listed = (tsconfig.config.files ?? []).map((file) => resolve(base, file));
  const counts = tsconfig.tsNode.files ? isTypeScript : isDeclaration;
  const included = typeScriptUnder(base, 0).filter(counts).filter(tsconfig.includes);
  return [...new Set([...listed.filter(counts).filter(isFile), ...included])];
}
