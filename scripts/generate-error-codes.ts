// docs/error-codes.md, from the catalogue of each workspace.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Generated } from "./generate.js";
import { root, workspaces } from "./workspaces.js";

const INTRODUCTION = `<!-- Written by \`npm run generate\`. -->

# Error codes

Each error and warning has a code that stays the same when its wording changes. \`--verbose\` prints the code of the error
that ended a command. [Generating an SDK](generating-and-publishing.md) covers the findings of \`schema check\`.`;

function allCodes(): [code: string, meaning: string][] {
  const files = workspaces.map(({ folder }) => join(root, folder, "src/error-codes.ts")).filter(existsSync);
  const catalogues = files.map((file) => (require(file) as { ERROR_CODES: Record<string, string> }).ERROR_CODES);
  const codes = new Map(catalogues.flatMap((catalogue) => Object.entries(catalogue)));
  return [...codes].sort(([left], [right]) => (left < right ? -1 : 1));
}

export function generate(): Generated {
  const lines = [INTRODUCTION];
  let area: string | undefined;
  for (const [code, meaning] of allCodes()) {
    const [prefix] = code.split("/");
    if (prefix !== area) lines.push("", `## ${prefix}`, "", "| Code | Meaning |", "| --- | --- |");
    area = prefix;
    lines.push(`| \`${code}\` | ${meaning.replaceAll("|", "\\|")} |`);
  }
  return { files: new Map([["docs/error-codes.md", `${lines.join("\n")}\n`]]) };
}
