import { listIntegrityProblems, type Snapshot } from "@purlin/state/snapshot";
import { Limiter } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { DeploymentOptions } from "../options.js";
import { Autonamer } from "../planner/autonaming.js";
import { unsupportedFeatureError } from "../planner/features.js";
import { Lookalikes } from "../planner/lookalikes.js";
import { Selection } from "../planner/selection.js";
import { PlanKeeper } from "../plans/keeper.js";
import type { PolicyGate } from "../policy-gate.js";
import type { Launcher } from "../providers/launcher.js";
import { Registry } from "../providers/registry.js";
import { Hooks } from "../steps/hooks.js";
import { Policies } from "../steps/policies.js";
import { AtRisk } from "./at-risk.js";
import { Halt, type Control } from "./control.js";
import { EarlyDeletions } from "./early-deletions.js";
import { Ledger } from "./ledger.js";
import type { Prerequisites } from "./prerequisites.js";
import { Previews } from "./previews.js";
import type { ProgramStatus } from "./program-status.js";
import { Registrations } from "./registrations.js";
import type { Reporter } from "./reporter.js";
import type { Run } from "./run.js";

/** The parts of a run that exist before its state is loaded. */
export interface Foundation extends Prerequisites {
  readonly options: DeploymentOptions;
  readonly control: Control;
  readonly reporter: Reporter;
  readonly status: ProgramStatus;
  readonly launcher: Launcher;
  readonly gate: Promise<PolicyGate> | undefined;
  readonly parallel: number;
}

export async function assembleRun(foundation: Foundation): Promise<Run> {
  const { options, control, reporter, launcher, gate, parallel } = foundation;
  const loaded = Promise.all([foundation.snapshot, foundation.defaultPlugins]);
  const [snapshot, defaultPlugins = []] = (await Promise.race([loaded, control.whenCancelled])) ?? [];
  if (!snapshot) throw new Halt();
  requireIntegrity(snapshot);
  const unsupported = unsupportedFeatureError(snapshot.resources);
  if (unsupported) throw unsupported;
  for (const { inputs, outputs } of snapshot.resources) reporter.masker.learn([inputs, outputs]);
  for (const { resource } of snapshot.pendingOperations) reporter.masker.learn(resource.inputs);

  const ledger = new Ledger(snapshot, options.dryRun ? undefined : options.journal, (error) => reporter.abort(error));
  const allowWrites = (): void => {
    ledger.allowWrites();
    reporter.releaseSteps();
  };
  if (options.dryRun) allowWrites();
  const allowed = foundation.ready.then((ready) => ready && allowWrites());
  const writable = options.dryRun ? Promise.resolve() : Promise.race([allowed, control.whenStopped]);
  const registrations = new Registrations(ledger);
  return {
    options,
    control,
    reporter,
    ledger,
    writable,
    parallel,
    defaultPlugins,
    providers: new Registry(launcher, ledger, reporter, options),
    viewChannels: launcher.views,
    selection: new Selection(options),
    registrations,
    earlyDeletions: new EarlyDeletions(registrations),
    program: foundation.status,
    hooks: new Hooks({ options, control, reporter, writable }),
    policies: new Policies(gate),
    plan: new PlanKeeper(options),
    previews: new Previews(options, snapshot),
    lookalikes: new Lookalikes(ledger.entries, (entry) => ledger.isNew(entry)),
    atRisk: new AtRisk(ledger),
    autonamer: new Autonamer(options),
    steps: new Limiter(parallel),
    questions: new Limiter(parallel),
  };
}

function requireIntegrity(snapshot: Snapshot): void {
  const problems = listIntegrityProblems(snapshot);
  if (!problems) return;
  throw new UserError(`The stack's state is not valid:\n${problems}`, {
    code: "engine/invalid-state",
    fix: "Run `purlin state repair`.",
  });
}
