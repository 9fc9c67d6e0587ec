import { realpathSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { isFolder } from "./files.js";
import type { ProgramSpec } from "./types.js";

export interface ProgramLocation {
  readonly projectDir: string;
  readonly programDir: string;
  /** A name in `programDir`, or `.` for the folder itself. */
  readonly entryPoint: string;
}

/** Splits `main` as Pulumi does. The paths are real ones, as those of loaded modules are. */
export function locateProgram(spec: Pick<ProgramSpec, "projectDir" | "main">): ProgramLocation {
  const projectDir = realpathSync(spec.projectDir);
  const main = resolve(projectDir, spec.main ?? ".");
  if (isFolder(main)) return { projectDir, programDir: realpathSync(main), entryPoint: "." };
  // A stack can be destroyed when its program is gone, so a missing folder is no error yet.
  if (!isFolder(dirname(main))) return { projectDir, programDir: projectDir, entryPoint: spec.main! };
  return { projectDir, programDir: realpathSync(dirname(main)), entryPoint: basename(main) };
}
