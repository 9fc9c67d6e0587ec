import { delimiter, isAbsolute } from "node:path";
import which from "which";

export type Environment = Readonly<Record<string, string | undefined>>;

/** Looks on the `PATH` of `env`. Relative entries are skipped, since they depend on the working folder. */
export function findExecutable(name: string, env: Environment): string | undefined {
  const folders = (env.PATH ?? env.Path ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  if (folders.length === 0) return undefined;
  return which.sync(name, { path: folders.join(delimiter), pathExt: env.PATHEXT, nothrow: true }) ?? undefined;
}
