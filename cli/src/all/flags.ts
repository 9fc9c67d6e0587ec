// What each flag of a single stack's command means with `--all`.
import { resolve } from "node:path";
import type { SharedOptions } from "@purlin/automation/group";
import { UserError } from "../error-codes.js";
import type { Context } from "../kit/context.js";
import { flagName } from "../kit/flags.js";
import type { OperationFlags } from "../operation/flags.js";
import type { Request } from "../operation/options.js";

const FOR_ONE_STACK = [
  "target",
  "targetDependents",
  "exclude",
  "excludeDependents",
  "replace",
  "targetReplace",
  "config",
  "configPath",
  "configFile",
  "secretsProvider",
  "plan",
  "savePlan",
  "importFile",
  "importPendingCreates",
  "client",
  "eventLog",
];

export function refuseWithAll(flags: object, keys: readonly string[] = FOR_ONE_STACK): void {
  const isGiven = (value: unknown): boolean =>
    Array.isArray(value) ? value.length > 0 : value !== undefined && value !== false;
  const key = keys.find((name) => isGiven(Reflect.get(flags, name)));
  if (key === undefined) return;
  throw new UserError(`--${flagName(key)} is for one stack, and cannot be used with --all.`, {
    code: "cli/conflicting-flags",
    fix: "Leave out --all, and run the command in that stack's project.",
  });
}

/** Each project has a selected stack of its own, and those need not agree. */
export function sharedStackName({ stack }: Pick<OperationFlags, "stack">, { env }: Context): string {
  const name = stack || env.PULUMI_STACK;
  if (name) return name;
  throw new UserError("--all needs the name of the stacks.", { code: "stack/not-selected", fix: "Pass --stack NAME." });
}

/** Each stack runs in its project's folder, and paths are given from the command's. */
export function sharedOptions(request: Request, { cwd }: Context): SharedOptions {
  const absolute = (paths: readonly string[] | undefined): string[] | undefined =>
    paths?.map((path) => resolve(cwd, path));
  return {
    ...request,
    policyPacks: absolute(request.policyPacks),
    policyPackConfigs: absolute(request.policyPackConfigs),
  };
}
