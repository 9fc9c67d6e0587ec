// Kept light: the program's process boots while the rest of the operation loads.
import { existsSync } from "node:fs";
import type { StepInfo } from "@purlin/engine/events";
import type { LanguageHost } from "@purlin/langhost";
import { UserError } from "../error-codes.js";
import { movesFileOf } from "../moves/location.js";
import type { StackSession } from "../workspace/index.js";
import { openHost, runsProgram } from "./host.js";
import type { OperationOptions, OperationResult } from "./options.js";
import { previewNamingReaders, requireNoReaders } from "./readers.js";

/** For an update that must look ahead. Another process's language host runs one program at a time. */
function silentPreview(session: StackSession, options: OperationOptions): OperationOptions["foresee"] {
  if (options.dryRun || typeof options.program === "object") return undefined;
  const unheard = { onStart: undefined, onEvent: undefined, plan: undefined, savePlan: undefined };
  return async (forecast) => (await runOnce(session, { ...options, ...unheard, dryRun: true, forecast })).preview;
}

/** A stale SDK is reported first, since it may be the cause of type errors. */
async function checkProgram({ project, workspace }: StackSession, host: LanguageHost): Promise<void> {
  const types = host.check();
  types.catch(() => {});
  await (await import("@purlin/packaging/freshness")).refuseStaleSdks(project, workspace.env);
  await types;
}

async function runOnce(session: StackSession, options: OperationOptions): Promise<OperationResult> {
  const host = await (options.prepared?.take() ?? openHost(session, options));
  try {
    const hasProgram = runsProgram(options);
    if (hasProgram) host.prepare();
    const typeCheck = hasProgram ? checkProgram(session, host) : undefined;
    // The engine reports a failed check, unless something fails before the engine starts.
    typeCheck?.catch(() => {});
    const { deploy } = await import("./deploy.js");
    const foresee = options.foresee ?? silentPreview(session, options);
    const rehearse = silentPreview(session, { ...options, isRehearsal: true });
    return await deploy(session, { host, runsProgram: hasProgram, typeCheck }, { ...options, foresee, rehearse });
  } finally {
    await host.close();
  }
}

async function runWithRefresh(session: StackSession, options: OperationOptions): Promise<OperationResult> {
  const { kind, runProgram, refresh = session.project.alwaysRefresh } = options;
  if (kind !== "update" || !runProgram || !refresh) return runOnce(session, options);
  return (await import("./refresh-first.js")).refreshThenUpdate(session, options, runOnce);
}

/** A revert takes the moves out of the file, or the file away, so only the state tells that there were any. */
async function previewNoticingUndoneMoves(session: StackSession, options: OperationOptions): Promise<OperationResult> {
  const steps: StepInfo[] = [];
  const onEvent: OperationOptions["onEvent"] = (event) => {
    if (event.type === "step-done" && ["create", "delete"].includes(event.step.op)) steps.push(event.step);
    options.onEvent?.(event);
  };
  const result = await runWithMoves(session, { ...options, onEvent });
  if (result.outcome === "succeeded" && steps.some(({ old }) => old?.pastMoves)) {
    (await import("../moves/undone.js")).requireNothingUndone(movesFileOf(session.project), steps);
  }
  return result;
}

async function runWithMoves(session: StackSession, options: OperationOptions): Promise<OperationResult> {
  const { kind, acceptMoves, settledMoves, plan } = options;
  const mayMove =
    kind === "update" && (acceptMoves || settledMoves || plan || existsSync(movesFileOf(session.project)));
  if (!mayMove) return runWithRefresh(session, options);
  return (await import("../moves/update.js")).updateWithMoves(session, options, runWithRefresh);
}

/**
 * Previews or performs an update, refresh, destroy or import, and saves what it did.
 * Rejects if it cannot start or cannot save. Any other failure is in the result, and was sent as an event.
 */
export async function runOperation(session: StackSession, options: OperationOptions): Promise<OperationResult> {
  const { kind, dryRun, onEvent, ignoreReaders } = options;
  if (kind === "destroy" && !ignoreReaders) await requireNoReaders(session, options);
  const mayConcernReaders = kind === "update" || (kind === "destroy" && ignoreReaders);
  if (!dryRun || !onEvent || !mayConcernReaders) return runWithMoves(session, options);
  const mayUndoMoves = kind === "update" && options.acceptMoves === undefined && options.plan === undefined;
  return previewNamingReaders(session, options, mayUndoMoves ? previewNoticingUndoneMoves : runWithMoves);
}

/** What `--expect-no-changes` adds to an operation that succeeded. */
export function expectNoChanges(result: OperationResult): void {
  if (result.hasChanges)
    throw new UserError("No changes were expected, but there are some.", { code: "stack/changed" });
}
