import { join, relative } from "node:path";
import type { ProgramInfo } from "@purlin/protocol/messages";
import { toJson } from "@purlin/protocol/values";
import type { ProgramSpec } from "../types.js";

export const DEBUGGING_ADVICE = "To attach a debugger, set the runtime option `nodeargs: --inspect-brk`.";

/** What the Pulumi CLI says of a program or a plugin, in our terms. */
export function specOf(info: ProgramInfo | undefined): ProgramSpec {
  const projectDir = info?.rootDirectory || process.cwd();
  const main = relative(projectDir, join(info?.programDirectory || projectDir, info?.entryPoint ?? ""));
  const options = toJson(info?.options ?? {}, () => null) as Record<string, unknown>;
  return { projectDir, runtime: "nodejs", options, main: main || undefined, env: process.env };
}
