import type { Environment } from "@purlin/support/processes";
import type { StackIdentity } from "./types.js";

/** What lets a policy pack call `getStack`, `isDryRun` and `Config`, in any language. */
export function packEnvironment(run: StackIdentity & { readonly dryRun: boolean }): Environment {
  const { project, stack, organization, dryRun, config } = run;
  const facts = Object.entries({ PROJECT: project, STACK: stack, ORGANIZATION: organization, DRY_RUN: String(dryRun) });
  const named = facts.flatMap(([name, value]) => [
    [`PULUMI_${name}`, value],
    [`PULUMI_NODEJS_${name}`, value],
  ]);
  return {
    ...Object.fromEntries(named),
    PULUMI_CONFIG: JSON.stringify(config.values),
    PULUMI_CONFIG_SECRET_KEYS: JSON.stringify(config.secretKeys),
  };
}
