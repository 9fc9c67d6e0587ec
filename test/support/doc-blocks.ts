import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repoRoot } from "./files.js";

/** The code of each fenced block in that language. `page` is a path from the repository's root. */
export function blocksOf(page: string, language: string): string[] {
  const text = readFileSync(join(repoRoot, page), "utf8");
  return [...text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\`$`, "gms"))].map(([, code]) => code);
}
