// Kept light: the program's process boots while the rest of the operation loads.
import { openClientProgram, openInlineProgram, openProgram, type LanguageHost } from "@purlin/langhost";
import { UserError } from "@purlin/support";
import type { StackSession } from "../workspace/index.js";
import type { OperationOptions, OperationResult } from "./options.js";

function openHost({ project, workspace }: StackSession, { program }: OperationOptions): Promise<LanguageHost> {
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

/** The refresh ahead of an update uses the providers' saved settings, since the program has not run yet. */
function refuseRefreshByProgram({ project }: StackSession, { kind, runProgram, refresh }: OperationOptions): void {
  if (kind !== "update" || !runProgram || !(refresh ?? project.alwaysRefresh)) return;
  throw new UserError("Purlin does not support --run-program for the refresh within an update or its preview.", {
    code: "operation/unsupported-option",
    fix: "Run `purlin refresh --run-program` first, and then this with --refresh=false.",
  });
}

/**
 * Previews or performs an update, refresh, destroy or import, and saves what it did.
 * Rejects if it cannot start or cannot save. Any other failure is in the result, and was sent as an event.
 */
export async function runOperation(session: StackSession, options: OperationOptions): Promise<OperationResult> {
  refuseRefreshByProgram(session, options);
  const host = await openHost(session, options);
  try {
    const runsProgram = options.kind === "update" || (options.runProgram === true && options.kind !== "import");
    if (runsProgram) host.prepare();
    const typeCheck = runsProgram ? host.check() : undefined;
    // The engine reports a failed check, unless something fails before the engine starts.
    typeCheck?.catch(() => {});
    const { deploy } = await import("./deploy.js");
    return await deploy(session, { host, runsProgram, typeCheck }, options);
  } finally {
    await host.close();
  }
}

/** What `--expect-no-changes` adds to an operation that succeeded. */
export function expectNoChanges(result: OperationResult): void {
  if (result.hasChanges)
    throw new UserError("No changes were expected, but there are some.", { code: "stack/changed" });
}
