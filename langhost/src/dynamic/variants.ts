// The ways to run a stored program, from the most current to the most faithful.
import { resolve } from "node:path";
import { digest, isFile, readText } from "../files.js";
import type { StoredFile } from "../loader/source-tree.js";
import type { ProgramConfig } from "../types.js";
import type { StoredProgram } from "./stored.js";

export interface ProgramVariant {
  /** Equal for two variants that would run alike. */
  readonly id: string;
  readonly entry: string;
  /** By absolute path. Other files are read from the disk. */
  readonly files: readonly (readonly [string, StoredFile])[];
  readonly config: ProgramConfig;
  /** What `configure` gets: today's config, and the keys that have since been removed. */
  readonly providerConfig: ProgramConfig["values"];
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

/** A resource may have been switched off by config, so the last resort is the old config with today's secrets. */
function configs(stored: ProgramConfig, current: ProgramConfig): ProgramConfig[] {
  const secretKeys = [...new Set([...stored.secretKeys, ...current.secretKeys])];
  const secrets = Object.entries(current.values).filter(([key]) => current.secretKeys.includes(key));
  return [
    { values: { ...stored.values, ...current.values }, secretKeys },
    { values: { ...stored.values, ...Object.fromEntries(secrets) }, secretKeys },
  ];
}

export function variantsOf(
  program: StoredProgram,
  callers: readonly string[],
  projectDir: string,
  currentConfig: ProgramConfig,
): ProgramVariant[] {
  const absolute = (path: string): string => resolve(projectDir, path);
  const differing = Object.entries(program.files).filter(
    ([path, { text }]) => !isFile(absolute(path)) || readText(absolute(path)) !== text,
  );
  const declaring = declaringFiles(program, callers);
  const needed = differing.filter(([path]) => declaring.has(path) || !isFile(absolute(path)));
  const allConfigs = configs(program.config, currentConfig);
  return [needed, differing].flatMap((chosen) =>
    allConfigs.map((config): ProgramVariant => {
      const files = chosen.map(([path, file]): [string, StoredFile] => {
        const imports = Object.entries(file.imports).map(([specifier, target]) => [specifier, absolute(target)]);
        return [absolute(path), { ...file, imports: Object.fromEntries(imports) as StoredFile["imports"] }];
      });
      const id = digest(JSON.stringify([program.entry, files, config.values]));
      return { id, entry: absolute(program.entry), files, config, providerConfig: allConfigs[0]!.values };
    }),
  );
}
