import type { Urn } from "@purlin/protocol/urn";
import { isProvider, type PendingOperation, type ResourceState } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";
import { suggestUrn } from "../planner/selection.js";
import { ask, type Run } from "../run/run.js";
import { timestamp, withResult } from "./apply.js";
import { notFound } from "./import.js";
import { executeStep, succeeds } from "./execute.js";
import { placementOfReplacement } from "./placement.js";
import { readObject } from "./read-object.js";

/** Only these can have left an object that the state does not know. */
function isOpenCreate({ type, resource }: PendingOperation): boolean {
  return type === "creating" && resource.custom && !isProvider(resource);
}

function openCreates(run: Run): Urn[] {
  return run.ledger.base.pendingOperations.filter(isOpenCreate).map(({ resource }) => resource.urn);
}

/** A read is left pending for a resource whose object another one's delete may have taken along. */
function isOpenChange({ type }: PendingOperation): boolean {
  return type === "updating" || type === "deleting" || type === "reading";
}

function isSelected({ selection, ledger: { graph } }: Run, urn: Urn): boolean {
  const { targets, excludes } = selection;
  const isExcluded = excludes.matches(urn) || graph.named(urn).some((entry) => selection.excludedIn(graph).has(entry));
  return (!targets.given || targets.matches(urn)) && !isExcluded;
}

function openChanges(run: Run): [number, PendingOperation][] {
  const operations = [...run.ledger.base.pendingOperations.entries()];
  return operations.filter(([, operation]) => isOpenChange(operation) && isSelected(run, operation.resource.urn));
}

function interruptedCreates(urns: readonly Urn[]): UserError {
  const list = urns.map((urn) => `  ${urn}`).join("\n");
  return new UserError(
    `An earlier update was interrupted while it created these, so they may exist already:\n${list}`,
    {
      code: "engine/pending-creates",
      fix: [
        "Look for each one at its provider. Adopt one that exists with",
        "  purlin refresh --import-pending-creates URN --import-pending-creates ID",
        "and then forget the rest with",
        "  purlin refresh --clear-pending-creates",
      ].join("\n"),
    },
  );
}

/** For a create that the targets did not name, but that came about all the same. */
export function refuseRepeatedCreate(run: Run, urn: Urn): void {
  if (openCreates(run).includes(urn)) throw interruptedCreates([urn]);
}

/** Before an update, destroy or import: stops at an interrupted create. */
export function reviewPendingOperations(run: Run): void {
  const creates = openCreates(run);
  if (creates.some((urn) => isSelected(run, urn))) throw interruptedCreates(creates);
  warnOfCreates(run, creates);

  for (const [key, operation] of run.ledger.base.pendingOperations.entries()) {
    if (!isOpenCreate(operation) && !isOpenChange(operation)) run.ledger.forgetOperation(key);
  }
}

/** The URNs of what an interrupted update or delete may have changed, less those that cannot be read. */
export async function findInterruptedChanges(run: Run): Promise<Set<Urn>> {
  const readable = new Set<Urn>();
  const look = async ({ type, resource }: PendingOperation): Promise<void> => {
    const entries = run.ledger.graph.named(resource.urn);
    const readings = await Promise.all(entries.map(({ state }) => ask(run, () => readObject(run, state))));
    if (readings.includes("unreadable")) {
      const message = `An earlier update was interrupted while ${type} this resource, and its provider cannot tell what became of it.`;
      run.reporter.warn("engine/pending-operation", message, resource.urn);
      return;
    }
    readable.add(resource.urn);
    const contents = entries.flatMap((entry) => run.ledger.graph.dependentsOf(entry));
    for (const { state } of contents) if (state.deletedWith === resource.urn) readable.add(state.urn);
  };
  await Promise.all(openChanges(run).map(([, operation]) => look(operation)));
  return readable;
}

/** Those that the targets leave out stay for a later run. */
export function forgetInterruptedChanges(run: Run): void {
  for (const [key] of openChanges(run)) run.ledger.forgetOperation(key);
}

/** After a refresh: adopts or forgets interrupted creates as asked. Other interrupted calls are settled by the reads. */
export async function resolvePendingOperations(run: Run): Promise<void> {
  const { importPendingCreates = [], clearPendingCreates } = run.options;
  const ids = new Map(importPendingCreates.map(({ urn, id }) => [urn, id]));
  const operations = [...run.ledger.base.pendingOperations.entries()];
  const adoptions = operations.flatMap(([key, operation]) => {
    const id = isOpenCreate(operation) ? ids.get(operation.resource.urn) : undefined;
    return id === undefined ? [] : [succeeds(run, adopt(run, key, operation, id))];
  });
  // After a wrong ID, forgetting the others could be a mistake too.
  if ((await Promise.all(adoptions)).includes(false)) return;

  const unnamed = operations.filter(([, operation]) => !isOpenCreate(operation) || !ids.has(operation.resource.urn));
  for (const [key, operation] of unnamed) {
    const isSettled = isOpenCreate(operation) ? clearPendingCreates : isSelected(run, operation.resource.urn);
    if (isSettled) run.ledger.forgetOperation(key);
  }
  if (!clearPendingCreates)
    warnOfCreates(
      run,
      openCreates(run).filter((urn) => !ids.has(urn)),
    );
}

export function requireNamedCreatesArePending(run: Run): void {
  const creates = openCreates(run);
  const stray = run.options.importPendingCreates?.find(({ urn }) => !creates.includes(urn as Urn));
  if (!stray) return;
  throw new UserError(`No create of "${stray.urn}" was interrupted.`, {
    code: "engine/unknown-urn",
    fix: creates.length > 0 ? suggestUrn(stray.urn, creates) : "The stack has no interrupted creates.",
  });
}

function warnOfCreates(run: Run, urns: readonly Urn[]): void {
  if (urns.length > 0) run.reporter.warn("engine/pending-creates", interruptedCreates(urns).message);
}

async function adopt(run: Run, key: number, { resource }: PendingOperation, id: string): Promise<void> {
  const work = async (): Promise<{ new: ResourceState }> => {
    const provider = await run.providers.get(resource.provider);
    const found = await provider.read({ ...resource, id }, { inputs: resource.inputs });
    if (!found) throw notFound(resource, id);
    const now = timestamp();
    const state = withResult(
      run,
      { ...resource, id, inputs: found.inputs ?? resource.inputs, created: now, modified: now },
      found,
    );
    await run.ledger.add(state, placementOfReplacement(run, run.ledger.graph.live(resource.urn)), key);
    return { new: state };
  };
  await executeStep(run, { op: "import", new: { ...resource, id } }, { work, calls: "change", isolated: true });
}
