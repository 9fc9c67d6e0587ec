import type { ResourceState } from "@purlin/state/snapshot";
import type { UserError } from "@purlin/support";
import type { Program } from "../monitor/program.js";
import { Halt } from "../run/control.js";
import type { Run } from "../run/run.js";
import { handDownSafeguards } from "../steps/hand-down.js";
import { findInterruptedChanges, forgetInterruptedChanges } from "../steps/pending.js";
import { requireNamedCreatesArePending, reviewPendingOperations, resolvePendingOperations } from "../steps/pending.js";
import { readBackSurvivors } from "../steps/read-back.js";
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
  failOnAny(
    run,
    selection.replace.unknownAmong(() => oldUrns(run)),
  );
  failOnAny(run, selection.idleReplacementsIn(run.ledger.graph));
  reviewPendingOperations(run);
  run.providers.warmUp();
  await run.policies.vetAhead(run);
  await refreshFirst(run);
  await program.serve(run);

  const known = (): string[] => [...oldUrns(run), ...registrations.urns];
  failOnAny(run, [...selection.targets.unknownAmong(known), ...selection.excludes.unknownAmong(known)]);
  if (!registrations.anyFailed) {
    failOnAny(run, run.plan.unmadeCreates(registrations.urns));
    await run.policies.vetStack(run);
  }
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

function oldUrns({ ledger }: Run): string[] {
  return ledger.base.resources.map(({ urn }) => urn);
}

function requireKnownUrns(run: Run): void {
  const known = (): string[] => oldUrns(run);
  failOnAny(run, [...run.selection.targets.unknownAmong(known), ...run.selection.excludes.unknownAmong(known)]);
}

function failOnAny(run: Run, errors: readonly UserError[]): void {
  for (const error of errors) run.reporter.abort(error);
  if (errors.length > 0) throw new Halt();
}
