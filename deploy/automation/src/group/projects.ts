// Finds the projects in a folder and below it.
import { readdirSync, type Dirent } from "node:fs";
import { join } from "node:path";
import { decodeText } from "@purlin/support";
import { diskError, readIfPresent } from "@purlin/support/files";

const PROJECT_FILE = /^Pulumi\.(json|ya?ml)$/;
/** `purlin new` puts the name in. */
const TEMPLATE_NAME = /^\s*"?name"?:\s*["']?\$\{/m;

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (cause) {
    throw diskError("list", folder, cause);
  }
}

function mayHoldProjects(entry: Dirent): boolean {
  return entry.isDirectory() && !entry.name.startsWith(".") && entry.name !== "node_modules";
}

function isTemplate(file: string): boolean {
  return TEMPLATE_NAME.test(decodeText(readIfPresent(file) ?? Buffer.alloc(0), file).text);
}

/** Sorted. Links to folders are not followed, and installed packages and hidden folders are left out. */
export function projectFoldersIn(folder: string): string[] {
  const entries = entriesOf(folder);
  if (entries.some(({ name }) => name === "pyvenv.cfg") && !entries.some(({ name }) => PROJECT_FILE.test(name)))
    return [];
  const isProject = entries.some(({ name }) => PROJECT_FILE.test(name) && !isTemplate(join(folder, name)));
  const inner = entries.filter(mayHoldProjects).map(({ name }) => join(folder, name));
  return [...(isProject ? [folder] : []), ...inner.sort().flatMap(projectFoldersIn)];
}
