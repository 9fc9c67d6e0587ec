// Starts the plugin of a package that this one depends on. pnpm links the executables of direct dependencies only.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";

export interface DependencySettings {
  readonly npmName: string;
  readonly executable: string;
}

export function start(script: string, { npmName, executable }: DependencySettings): void {
  const load = createRequire(script);
  // An installer may have linked this script in place of the project's own copy of that package, which comes first.
  const file = load.resolve(`${npmName}/package.json`, { paths: [resolve("."), dirname(script)] });
  const { bin } = JSON.parse(readFileSync(file, "utf8")) as { bin: Record<string, string> };
  load(join(dirname(file), bin[executable]!));
}
