// Tells whether a plugin that is running is still what a new start would give.
import { extname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { fileStamp, folderIdentity } from "@purlin/support/files";
import { headOf } from "./engine-route.js";
import type { PluginCommand } from "./types.js";

/** For a process that starts now. The answer is true until its program is rebuilt, or its folder is replaced. */
export function whileUnchanged(program: string, cwd: string): () => boolean {
  const look = (): unknown => [fileStamp(program), folderIdentity(cwd)];
  const atStart = look();
  return () => isDeepStrictEqual(look(), atStart);
}

/** Source or a script may read any file as it loads. */
export async function isCompiled({ file, args }: PluginCommand): Promise<boolean> {
  return args.length === 0 && extname(file) !== ".cmd" && !(await headOf(file)).startsWith("#!");
}
