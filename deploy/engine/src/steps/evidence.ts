// Gathers what the gate needs to know, and asks it.
import type { Preview } from "../options.js";
import { containersAmong, objectsOf } from "../planner/containers.js";
import { destroys, judgeRemoval, ownsObject } from "../planner/gate.js";
import type { Evidence, Safeguards, Verdict } from "../planner/gate.js";
import type { Entry } from "../planner/graph.js";
import { newlyInherited } from "../planner/inherited-safeguards.js";
import { refuse, type Run } from "../run/run.js";
import { surveyObject } from "./survey.js";
import { watchBystanders } from "./watch.js";

/** A removal that the gate allows. */
export interface Permit {
  readonly verdict: Verdict;
  /** For `follow-container`: the outermost one, whose delete takes the object along. */
  readonly container?: Entry;
}

/** Asks the gate with what the run knows already. A dry run notes the answer as shown. */
export function askGate(run: Run, entry: Entry, given: Evidence): Verdict {
  const verdict = judgeRemoval(entry.state, { ...knownOf(run, entry), ...given });
  // The delete that ends a replacement must not pass for leave to delete without one.
  const occasion = entry.state.delete && !entry.base.delete ? "replace" : given.occasion;
  if (verdict.action !== "postpone") run.previews.note(entry, { occasion, destroys: destroys(verdict) });
  return verdict;
}

/** As `askGate`, for a step that a refusal stops. */
export function passGate(run: Run, entry: Entry, given: Evidence): void {
  const verdict = askGate(run, entry, given);
  if (verdict.action === "refuse") refuse(run, verdict.error, entry.state.urn);
}

/** Asks the gate before any part of a replacement begins. */
export async function vetReplacement(run: Run, old: Entry, given: Evidence): Promise<void> {
  // An `--exclude` that matches nothing so far may be meant for a resource that the program is yet to declare.
  const looksAhead = !run.options.dryRun && idleExclude(run);
  const idle = looksAhead ? idleExclude(run, await run.previews.foresee()) : undefined;
  passGate(run, old, { ...given, idleExclude: idle });
}

export function idleExclude({ selection, ledger, registrations }: Run, foreseen?: Preview): Evidence["idleExclude"] {
  const known = (): string[] => [
    ...ledger.base.resources.map(({ urn }) => urn),
    ...registrations.urns,
    ...(foreseen?.urns ?? []),
  ];
  return selection.excludes.firstIdleAmong(known);
}

function knownOf(run: Run, entry: Entry): Partial<Evidence> {
  return {
    declared: declaredFor(run, entry),
    approved: run.previews.approvedFor(entry),
    doubt: run.options.kind === "update" ? run.program.doubt : undefined,
  };
}

/** What an earlier run replaced is covered by the options of its successor. */
export function declaredFor({ registrations, ledger }: Run, entry: Entry): Safeguards | undefined {
  const successor = entry.base.delete ? ledger.graph.live(entry.base.urn) : undefined;
  const declared = (each: Entry): Safeguards | undefined => registrations.goalOf(each)?.state;
  const current = successor ?? entry;
  return declared(current) ?? { ...successor?.state, ...newlyInherited(ledger.graph, current, declared) };
}

/**
 * The last word on entries that leave together, when none has been refused. It takes in what depends on the others
 * and on the providers: whether a container really goes, and whether a resource that stays has the same object.
 */
export async function permitAll(run: Run, leaving: ReadonlyMap<Entry, Evidence>): Promise<Map<Entry, Permit>> {
  const { graph } = run.ledger;
  const containers = containersAmong(graph, new Set(leaving.keys()));
  const permits = new Map<Entry, Promise<Permit>>();
  const fates = new Map<Entry, Promise<boolean>>();

  const isDestroyed = async (object: Entry): Promise<boolean> => {
    if (!leaving.has(object)) return false;
    const { pendingReplacement, retainOnDelete } = object.state;
    return pendingReplacement ? !retainOnDelete : destroys((await permitOf(object)).verdict);
  };
  const goes = (container: Entry): Promise<boolean> =>
    remember(fates, container, async () => {
      const objects = await Promise.all(objectsOf(graph, container).map(isDestroyed));
      return objects.length > 0 && objects.every(Boolean);
    });
  const permitOf = (entry: Entry): Promise<Permit> =>
    remember(permits, entry, async () => {
      const container = containers.get(entry);
      const containerGoes = container && (await goes(container));
      // A refusal has been reported by now. Only a preview goes on after one, to show the rest.
      const { occasion, declared = declaredFor(run, entry) } = leaving.get(entry)!;
      const state = { ...entry.state, protect: false };
      const evidence = { occasion, containerGoes, declared: { retainOnDelete: declared?.retainOnDelete } };
      const verdict = judgeRemoval(state, evidence);
      if (container && verdict.action === "follow-container") {
        return { verdict, container: (await permitOf(container)).container ?? container };
      }
      if (verdict.action !== "delete" || !ownsObject(state)) return { verdict };
      const findings = await surveyObject(run, entry, occasion, leaving);
      return { verdict: judgeRemoval(state, { ...evidence, ...findings }) };
    });

  const pairs = [...leaving.keys()].map(async (entry) => [entry, await permitOf(entry)] as const);
  const granted = new Map(await Promise.all(pairs));
  const deleted = [...leaving.keys()].filter((entry) => granted.get(entry)?.verdict.action === "delete");
  await watchBystanders(run, deleted, leaving);
  return granted;
}

function remember<Value>(memory: Map<Entry, Value>, entry: Entry, find: () => Value): Value {
  if (!memory.has(entry)) memory.set(entry, find());
  return memory.get(entry)!;
}
