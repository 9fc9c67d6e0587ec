import type { OperationOptions } from "@purlin/automation/operations";
import { isTrue } from "../dispatch/create-context.js";
import { printsJson } from "../display/choose-display.js";
import { UserError } from "../error-codes.js";
import type { Context } from "../kit/context.js";
import { askAboutMove } from "./ask-move.js";
import type { OperationFlags } from "./flags.js";

/** What a command asks for, before it is split into a preview and the real run. */
export type Request = Omit<OperationOptions, "dryRun">;

export function conflictingFlags(first: string, second: string): UserError {
  return new UserError(`${first} and ${second} cannot be used together.`, {
    code: "cli/conflicting-flags",
    fix: "Leave one of them out.",
  });
}

function checkConflicts(flags: OperationFlags): void {
  if (flags.target?.length && flags.exclude?.length) throw conflictingFlags("--target", "--exclude");
  if (flags.previewOnly && flags.skipPreview) throw conflictingFlags("--preview-only", "--skip-preview");
  if (flags.json && flags.output === "json") throw conflictingFlags("--json", "--output json");
  if (flags.parallelStacks !== undefined && !flags.all) {
    throw new UserError("--parallel-stacks needs --all.", {
      code: "cli/conflicting-flags",
      fix: "For one stack, use --parallel.",
    });
  }
}

function parallelism({ parallel }: OperationFlags, env: Context["env"]): number | undefined {
  const count = parallel ?? Number(env.PULUMI_PARALLEL);
  if (!Number.isInteger(count)) return undefined;
  return parallel === undefined && count < 1 ? undefined : Math.max(1, count);
}

export function requestFrom(kind: Request["kind"], flags: OperationFlags, context: Context): Request {
  checkConflicts(flags);
  const { env } = context;
  const { target = [], replace = [], targetReplace = [] } = flags;
  const orNothing = (urns: readonly string[] = []): readonly string[] | undefined =>
    urns.length > 0 ? urns : undefined;
  return {
    kind,
    targets: orNothing([...target, ...targetReplace]),
    targetDependents: flags.targetDependents,
    excludes: orNothing(flags.exclude),
    excludeDependents: flags.excludeDependents,
    replace: orNothing([...replace, ...targetReplace]),
    parallel: parallelism(flags, env),
    continueOnError: flags.continueOnError ?? isTrue(env.PULUMI_CONTINUE_ON_ERROR),
    refresh: flags.refresh,
    acceptMoves: flags.acceptMoves,
    chooseMove: context.interactive && !printsJson(flags) ? (doubt) => askAboutMove(doubt, context) : undefined,
    ignoreReaders: flags.ignoreReaders,
    runProgram: flags.runProgram ?? isTrue(env.PULUMI_RUN_PROGRAM),
    program: flags.client ? { address: flags.client } : undefined,
    message: flags.message,
    metadata: { "exec.kind": flags.execKind ?? "cli", ...(flags.execAgent && { "exec.agent": flags.execAgent }) },
    lockTimeoutMs: flags.lockTimeout,
    policyPacks: flags.policyPack,
    policyPackConfigs: flags.policyPackConfig,
  };
}
