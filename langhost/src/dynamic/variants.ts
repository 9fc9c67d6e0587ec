// The ways to run a stored program, from the most current to the most faithful.
import { resolve } from "node:path";
import { digest, isFile, readText } from "../files.js";
import type { StoredFile } from "../loader/source-tree.js";
import type { StoredProgram } from "./stored.js";

export interface ProgramVariant {
  /** Equal for two variants that would run alike. */
  readonly id: string;
  readonly entry: string;
  /** By absolute path. Other files are read from the disk. */
  readonly files: readonly (readonly [string, StoredFile])[];
}

/** The files that declared the resource, and all that import them. Today's versions no longer declare it. */
function declaringFiles({ entry, files }: StoredProgram, callers: readonly string[]): Set<string> {
  const declaring = new Set([entry, ...callers]);
  for (const imported of declaring) {
    for (const [path, { imports }] of Object.entries(files)) {
      if (Object.values(imports).includes(imported)) declaring.add(path);
    }
  }
  return declaring;
}

export function variantsOf(program: StoredProgram, callers: readonly string[], projectDir: string): ProgramVariant[] {
  const absolute = (path: string): string => resolve(projectDir, path);
  const differing = Object.entries(program.files).filter(
    ([path, { text }]) => !isFile(absolute(path)) || readText(absolute(path)) !== text,
  );
  const declaring = declaringFiles(program, callers);
  const needed = differing.filter(([path]) => declaring.has(path) || !isFile(absolute(path)));
  return [needed, differing].map((chosen): ProgramVariant => {
    const files = chosen.map(([path, file]): [string, StoredFile] => {
      const imports = Object.entries(file.imports).map(([specifier, target]) => [specifier, absolute(target)]);
      return [absolute(path), { ...file, imports: Object.fromEntries(imports) as StoredFile["imports"] }];
    });
    return { id: digest(JSON.stringify([program.entry, files])), entry: absolute(program.entry), files };
  });
}
