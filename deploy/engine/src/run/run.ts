import type { Urn } from "@purlin/protocol/urn";
import type { Limiter } from "@purlin/support";
import type { DefaultPlugin, DeploymentOptions } from "../options.js";
import type { Autonamer } from "../planner/autonaming.js";
import type { Lookalikes } from "../planner/lookalikes.js";
import type { Selection } from "../planner/selection.js";
import type { PlanKeeper } from "../plans/keeper.js";
import type { Registry } from "../providers/registry.js";
import type { Hooks } from "../steps/hooks.js";
import type { Policies } from "../steps/policies.js";
import type { ViewChannels } from "../views/channels.js";
import type { AtRisk } from "./at-risk.js";
import { Halt, type Control } from "./control.js";
import type { EarlyDeletions } from "./early-deletions.js";
import type { Ledger } from "./ledger.js";
import type { Previews } from "./previews.js";
import type { ProgramStatus } from "./program-status.js";
import type { Registrations } from "./registrations.js";
import type { Reporter } from "./reporter.js";

/** The parts of one deployment that its steps share. */
export interface Run {
  readonly options: DeploymentOptions;
  readonly control: Control;
  readonly reporter: Reporter;
  readonly ledger: Ledger;
  readonly providers: Registry;
  readonly viewChannels: ViewChannels;
  readonly selection: Selection;
  readonly registrations: Registrations;
  readonly earlyDeletions: EarlyDeletions;
  readonly program: ProgramStatus;
  readonly hooks: Hooks;
  readonly policies: Policies;
  readonly plan: PlanKeeper;
  readonly previews: Previews;
  readonly lookalikes: Lookalikes;
  readonly atRisk: AtRisk;
  readonly autonamer: Autonamer;
  readonly defaultPlugins: readonly DefaultPlugin[];
  readonly parallel: number;
  /** Bounds the steps that call a provider. */
  readonly steps: Limiter;
  /** Bounds checks and diffs, which slow steps must not hold up. */
  readonly questions: Limiter;
  /** Resolves when changes may begin, or when the run stops. */
  readonly writable: Promise<unknown>;
}

/** A preview goes on after a refusal, to show the rest of the plan. */
export function refuse(run: Run, error: Error, urn?: Urn): void {
  run.reporter.fail(error, urn);
  if (run.options.dryRun) return;
  run.control.stop();
  throw new Halt();
}

/** Asks a provider something that changes nothing. */
export function ask<T>(run: Run, question: () => Promise<T>): Promise<T> {
  return run.questions.run(() => {
    run.control.throwIfStopped();
    return question();
  });
}
