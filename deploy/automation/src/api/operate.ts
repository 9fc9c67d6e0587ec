// Runs one operation of a public `Stack`.
import { urnName } from "@purlin/protocol/urn";
import { expectNoChanges, runOperation, type OperationOptions, type OperationResult } from "../operations/index.js";
import type { StackSession } from "../workspace/index.js";
import { checkOptions } from "./checks.js";
import { CommandError, toApiError, unsupported } from "./errors.js";
import { takeNotices, withStack } from "./open.js";
import type { DestroyOptions, ImportOptions, RefreshOptions, UpOptions } from "./options.js";
import { Transcript } from "./transcript.js";
import type { Workspace } from "./workspace.js";

type AnyOptions = UpOptions & RefreshOptions & DestroyOptions & ImportOptions;

export interface Operation<Extra> extends Pick<OperationOptions, "kind" | "dryRun"> {
  readonly options: AnyOptions;
  readonly imports?: (session: StackSession) => Promise<OperationOptions["imports"]>;
  /** Reads what else the caller gets, while the stack is still locked. */
  readonly conclude: (session: StackSession, result: OperationResult) => Promise<Extra> | Extra;
}

function engineOptions(workspace: Workspace, { kind, dryRun, options }: Operation<unknown>): OperationOptions {
  const program = options.program ?? workspace.program;
  const agent: Record<string, string> = options.userAgent ? { "exec.agent": options.userAgent } : {};
  return {
    kind,
    dryRun,
    program,
    metadata: { "exec.kind": program ? "auto.inline" : "auto.local", ...agent },
    message: options.message,
    parallel: options.parallel,
    targets: options.target,
    targetDependents: options.targetDependents,
    excludes: options.exclude,
    excludeDependents: options.excludeDependents,
    excludeProtected: options.excludeProtected,
    replace: options.replace,
    acceptMoves: options.acceptMoves,
    ignoreReaders: options.ignoreReaders,
    refresh: options.refresh,
    runProgram: options.runProgram,
    continueOnError: options.continueOnError,
    clearPendingCreates: options.clearPendingCreates,
    policyPacks: options.policyPacks,
    policyPackConfigs: options.policyPackConfigs,
    [dryRun ? "savePlan" : "plan"]: options.plan,
    signal: options.signal,
  };
}

function failure({ kind, dryRun }: Operation<unknown>, result: OperationResult, transcript: Transcript): CommandError {
  const headline = `The ${dryRun ? "preview" : kind} ${result.outcome === "cancelled" ? "was cancelled" : "failed"}.`;
  const reasons = result.errors.map(({ urn, message }) => (urn ? `${urnName(urn)}: ${message}` : message));
  return new CommandError([headline, ...reasons].join("\n"), transcript);
}

export async function operate<Extra>(
  workspace: Workspace,
  stackName: string,
  operation: Operation<Extra>,
): Promise<Extra & { stdout: string; stderr: string }> {
  const { kind, dryRun, options } = operation;
  checkOptions(options);
  if (options.importFile && !(dryRun && kind === "update"))
    throw unsupported("`importFile` here", "Only `preview` writes one.");
  if ((await workspace.serializeArgsForOp(stackName)).length > 0) {
    throw unsupported("arguments from `serializeArgsForOp`", "No command line is run.");
  }
  const transcript = new Transcript(options);
  const run = async (session: StackSession): Promise<Extra> => {
    const result = await runOperation(session, {
      ...engineOptions(workspace, operation),
      imports: await operation.imports?.(session),
      onLink: (url) => transcript.print(`View live: ${url}\n`),
      onStart: (config) => transcript.start({ kind, dryRun, stack: session.ref.name, config }),
      onEvent: (event) => transcript.onEvent(event),
    });
    transcript.remark(takeNotices(workspace));
    if (result.outcome !== "succeeded") throw failure(operation, result, transcript);
    if (options.expectNoChanges) expectNoChanges(result);
    if (options.importFile && transcript.record) {
      const { writeImportFile } = await import("../import-code/from-preview.js");
      const folder = { cwd: workspace.workDir, notice: session.workspace.context.notice };
      await writeImportFile(folder, options.importFile, transcript.record);
    }
    const extra = await operation.conclude(session, result);
    transcript.remark(takeNotices(workspace));
    return extra;
  };
  const runLocked = (session: StackSession): Promise<Extra> => {
    const running = dryRun
      ? run(session)
      : session.withLock({ operation: kind, signal: options.signal }, () => run(session));
    return running.catch((error: unknown) => Promise.reject(toApiError(error, transcript)));
  };
  const extra = await withStack(workspace, stackName, runLocked, options.configFile);
  transcript.throwCallbackError();
  await workspace.postCommandCallback(stackName);
  return { ...extra, stdout: transcript.stdout, stderr: transcript.stderr };
}
