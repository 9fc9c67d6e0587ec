// Saves with each stack reference which outputs the program takes from it, so that a change of another concerns nobody.
import type { Urn } from "@purlin/protocol/urn";
import type { PropertyMap } from "@purlin/protocol/values";
import { STACK_REFERENCE_TYPE } from "@purlin/state/snapshot";
import { identical } from "../planner/unchanged.js";
import type { Run } from "../run/run.js";

/** With no `name`, the program has taken all of them. */
export async function noteReadOutput(run: Run, { urn, name }: PropertyMap): Promise<void> {
  if (run.options.kind !== "update" || run.options.dryRun) return;
  const output = typeof name === "string" && run.reporter.masker.mask(name) === name ? name : undefined;
  run.program.noteReadOutput(urn as Urn, output);
  const entry = run.registrations.resultOf(urn as Urn)?.entry;
  const saved = entry?.state.readOutputs;
  // The update may not get to its end, and the list must never lack an output that is in use.
  if (entry && saved && (output === undefined || !saved.includes(output))) {
    await run.ledger.edit(entry, { ...entry.state, readOutputs: undefined });
  }
}

/** Only a run in which all of the program took effect knows the whole list. */
export async function saveReadOutputs({ registrations, selection, program, ledger, options }: Run): Promise<void> {
  const isPartial = selection.targets.given || selection.excludes.given || registrations.anyFailed;
  if (options.dryRun || isPartial) return;
  for (const { entry } of registrations.results) {
    if (entry?.state.type !== STACK_REFERENCE_TYPE) continue;
    const readOutputs = program.outputsReadFrom(entry.state.urn);
    if (!identical(entry.state.readOutputs, readOutputs)) await ledger.edit(entry, { ...entry.state, readOutputs });
  }
}
