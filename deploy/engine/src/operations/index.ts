import type { Urn } from "@purlin/protocol/urn";
import type { ResourceState } from "@purlin/state/snapshot";
import type { UserError } from "@purlin/support";
import type { Program } from "../monitor/program.js";
import { Halt } from "../run/control.js";
import type { Run } from "../run/run.js";
import { handDownSafeguards } from "../steps/hand-down.js";
import { findInterruptedChanges, forgetInterruptedChanges } from "../steps/pending.js";
import { requireNamedCreatesArePending, reviewPendingOperations, resolvePendingOperations } from "../steps/pending.js";
import { readBackSurvivors } from "../steps/read-back.js";
import { saveReadOutputs } from "../steps/read-outputs.js";
import { prune } from "./prune.js";
import { refresh } from "./refresh.js";

/** Takes a run through the phases of its kind. Resolves with what an import adopted. */
export async function operate(run: Run, program: Program | undefined): Promise<ResourceState[]> {
  switch (run.options.kind) {
    case "update":
      if (!program) throw new Error("An update needs a program.");
      await update(run, program)
        .finally(() => readBackSurvivors(run))
        .finally(() => handDownSafeguards(run));
      return [];
    case "destroy":
      await destroy(run, program).finally(() => readBackSurvivors(run));
      return [];
    case "refresh":
      await refreshAlone(run, program);
      return [];
    case "import": {
      reviewPendingOperations(run);
      const { importResources } = await import("./import.js");
      return importResources(run);
    }
  }
}

async function update(run: Run, program: Program): Promise<void> {
  const { selection, registrations } = run;
  await checkNamesAhead(run);
  failOnAny(run, selection.idleReplacementsIn(run.ledger.graph));
  reviewPendingOperations(run);
  run.providers.warmUp();
  await run.policies.vetAhead(run);
  await refreshFirst(run);
  await program.serve(run);

  checkNamesAgainstProgram(run);
  if (!registrations.anyFailed) {
    failOnAny(run, run.plan.unmadeCreates(registrations.urns));
    await run.policies.vetStack(run);
  }
  await saveReadOutputs(run);
  await prune(run);
  const { doubt } = run.program;
  if (doubt && !run.control.failed) run.reporter.warn(doubt.code, doubt.message);
}

async function destroy(run: Run, program: Program | undefined): Promise<void> {
  requireKnownUrns(run);
  reviewPendingOperations(run);
  await program?.serve(run);
  await refreshFirst(run);
  await prune(run);
}

/** Without `--refresh`, reads only the resources whose saved state is in doubt. */
async function refreshFirst(run: Run): Promise<void> {
  const interrupted = run.options.refresh ? undefined : await findInterruptedChanges(run);
  await refresh(run, (state) => !interrupted || interrupted.has(state.urn) || Boolean(state.refreshBeforeUpdate));
  forgetInterruptedChanges(run);
}

async function refreshAlone(run: Run, program: Program | undefined): Promise<void> {
  requireKnownUrns(run);
  requireNamedCreatesArePending(run);
  await program?.serve(run);
  await refresh(run);
  await resolvePendingOperations(run);
}

function oldUrns({ ledger }: Run): Urn[] {
  return ledger.base.resources.map(({ urn }) => urn);
}

function requireKnownUrns(run: Run): void {
  const { targets, excludes } = run.selection;
  const urns = oldUrns(run);
  const errors = [targets, excludes].flatMap((given) => [...given.unknownAmong(urns), ...given.ambiguousAmong(urns)]);
  failOnAny(run, errors);
}

/** Before any change. What the state cannot tell about a target or an exclude, a preview can. */
async function checkNamesAhead(run: Run): Promise<void> {
  const { targets, excludes, replace } = run.selection;
  if (!targets.given && !excludes.given && !replace.given) return;
  const urns = oldUrns(run);
  const ambiguous = [targets, excludes, replace].flatMap((given) => given.ambiguousAmong(urns));
  failOnAny(run, [...replace.unknownAmong(urns), ...ambiguous]);
  const needsProgram = [targets, excludes, replace].some((given) => !given.isSettledBy(urns));
  if (needsProgram) failOnAny(run, (await run.previews.foresee())?.misnamed ?? []);
}

function checkNamesAgainstProgram(run: Run): void {
  const { selection, registrations, ledger, previews } = run;
  const { targets, excludes, replace } = selection;
  if (!targets.given && !excludes.given && !replace.given) return;
  const known = [...oldUrns(run), ...registrations.urns];
  // A resource that has moved is one resource, under either of its URNs.
  const unclaimed = ledger.graph.entries.filter((entry) => !entry.base.delete && !registrations.heirOf(entry));
  const declared = registrations.results.map(({ goal }) => goal.state.urn);
  const distinct = [...unclaimed.map(({ base }) => base.urn), ...declared];
  const errors = [
    ...[targets, excludes].flatMap((given) => given.unknownAmong(known)),
    ...[targets, excludes, replace].flatMap((given) => given.ambiguousAmong(distinct)),
  ];
  previews.noteMisnamed(errors);
  failOnAny(run, errors);
}

function failOnAny(run: Run, errors: readonly UserError[]): void {
  for (const error of errors) run.reporter.abort(error);
  if (errors.length > 0) throw new Halt();
}
