import { realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { UserError } from "../error-codes.js";
import { isFile, isFolder } from "../files.js";
import { sourcesBeside, SourceTree } from "../loader/source-tree.js";
import { isCompiledFrom } from "../loader/stale-output.js";
import { nearestPackage, type Manifest } from "../manifest.js";

function targetOf(exports: unknown): string | undefined {
  if (typeof exports === "string") return exports;
  if (typeof exports !== "object" || exports === null) return undefined;
  const conditions = exports as Record<string, unknown>;
  return targetOf(conditions["."] ?? conditions["default"] ?? conditions["require"] ?? conditions["import"]);
}

function declaredEntry({ exports, main }: Manifest): string | undefined {
  return targetOf(exports) ?? (typeof main === "string" && main ? main : undefined);
}

function pathsToTry(programDir: string, entryPoint: string): string[] {
  const path = resolve(programDir, entryPoint);
  if (!isFolder(path)) return [path];
  const index = join(path, "index");
  const owner = nearestPackage(path);
  const declared = owner && declaredEntry(owner.manifest);
  if (!owner || !declared) return [index];
  // A manifest further up may be that of an application, of which the program is only a folder.
  return owner.folder === path ? [resolve(path, declared), index] : [index, resolve(owner.folder, declared)];
}

/** The TypeScript file beside a JavaScript entry that the project does not name itself. */
export function hiddenSource(entry: string, programDir: string, entryPoint: string): string | undefined {
  return isFile(resolve(programDir, entryPoint)) ? undefined : sourcesBeside(entry).find(isFile);
}

/** The file that a program starts from: `main` of the project, else that of its package, else `index`. */
export function findEntry(programDir: string, entryPoint: string, runsTypeScript: boolean = true): string {
  const tree = new SourceTree({ projectDir: programDir, programDir });
  for (const path of pathsToTry(programDir, entryPoint)) {
    const entry = isFile(path) ? realpathSync(path) : tree.fileAt(path, false);
    if (!entry || entry.endsWith(".json")) continue;
    const source = runsTypeScript ? hiddenSource(entry, programDir, entryPoint) : undefined;
    return source && isCompiledFrom(entry, source) ? source : entry;
  }
  const isFolderProgram = entryPoint === ".";
  const problem = isFolderProgram
    ? `There is no index.ts or index.js in ${programDir}.`
    : `The program ${resolve(programDir, entryPoint)} does not exist.`;
  throw new UserError(problem, {
    code: "program/not-found",
    fix: isFolderProgram
      ? 'Create one, or name the program with "main" in Pulumi.yaml.'
      : 'Correct "main" in Pulumi.yaml.',
  });
}
