// The language host of an operation's program.
import { openClientProgram, openInlineProgram, openProgram, type LanguageHost } from "@purlin/langhost";
import type { StackSession } from "../workspace/index.js";
import type { OperationOptions, PreparedProgram } from "./options.js";

export function runsProgram({ kind, runProgram }: OperationOptions): boolean {
  return kind === "update" || (runProgram === true && kind !== "import");
}

export function openHost(
  { project, workspace }: StackSession,
  { program }: Pick<OperationOptions, "program">,
): Promise<LanguageHost> {
  const spec = {
    projectDir: project.dir,
    runtime: project.runtime?.name ?? "nodejs",
    options: project.runtime?.options,
    main: project.main,
    env: workspace.env,
  };
  if (program === undefined) return openProgram(spec);
  return typeof program === "function" ? openInlineProgram(program, spec) : openClientProgram(program.address, spec);
}

export function prepareProgram(session: StackSession): PreparedProgram {
  const boot = async (): Promise<LanguageHost> => {
    const host = await openHost(session, {});
    host.prepare({ filesMayChange: true });
    return host;
  };
  const waiting = [boot()];
  // The run that takes it reports a failure.
  const booted = waiting[0]!.catch(() => undefined);
  return { take: () => waiting.pop(), discard: async () => (waiting.pop() ? (await booted)?.close() : undefined) };
}
