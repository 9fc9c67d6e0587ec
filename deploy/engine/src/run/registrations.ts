import { urnName, type Urn } from "@purlin/protocol/urn";
import { UNKNOWN_TEXT } from "@purlin/protocol/values";
import { referencesOf, type ResourceState } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";
import type { StepInfo } from "../events.js";
import { findOldEntry } from "../planner/aliases.js";
import type { Goal } from "../planner/goal.js";
import { closure, type Entry } from "../planner/graph.js";
import type { Moves } from "../planner/moves.js";
import { Activity, deferred } from "./control.js";
import type { Ledger } from "./ledger.js";

/** What became of a registration whose steps are over. */
export interface RegistrationResult {
  readonly goal: Goal;
  /** Absent when it is not in the state, as for a create that the targets leave out. */
  readonly entry?: Entry;
  readonly step?: StepInfo;
}

/** What the program has registered so far, and what that means for the old entries. */
export class Registrations {
  /** Those that are being planned or applied. */
  readonly underWay = new Activity();
  readonly #ledger: Ledger;
  /** Each with its place in the order of registration. */
  readonly #seen = new Map<Urn, number>();
  readonly #reserved = new Map<Urn, string>();
  readonly #heirs = new Map<Entry, Goal>();
  readonly #formerUrns = new Map<Urn, Urn>();
  readonly #planning = new Map<Entry, Promise<void>>();
  readonly #results = new Map<Urn, RegistrationResult>();
  readonly #replaced = new Set<Urn>();
  readonly #withheld = new Set<Urn>();
  readonly #failed = new Set<Urn>();
  readonly #unmade = new Set<Urn>();
  readonly #claimed = new Set<Entry>();
  readonly #unfinished = new Set<Entry>();
  readonly #leftOut = new Set<Entry>();
  readonly #pinned = new Set<Entry>();

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  get urns(): Iterable<Urn> {
    return this.#seen.keys();
  }

  get count(): number {
    return this.#seen.size;
  }

  /** The old entries that the program has registered, each as it now declares it. */
  get goals(): Iterable<[Entry, Goal]> {
    return this.#heirs.entries();
  }

  /** In the order in which their steps ended. */
  get results(): RegistrationResult[] {
    return [...new Set(this.#results.values())];
  }

  get anyFailed(): boolean {
    return this.#failed.size > 0;
  }

  get anyWithheld(): boolean {
    return this.#withheld.size > 0;
  }

  positionOf(urn: Urn): number | undefined {
    return this.#seen.get(urn);
  }

  /** The URN under which the program registered an old entry. */
  heirOf(entry: Entry): Urn | undefined {
    return this.goalOf(entry)?.state.urn;
  }

  /** What the program wants of an old entry, as soon as it has said so. */
  goalOf(entry: Entry): Goal | undefined {
    return this.#heirs.get(entry);
  }

  formerUrnOf(urn: Urn): Urn | undefined {
    return this.#formerUrns.get(urn);
  }

  resultOf(urn: Urn): RegistrationResult | undefined {
    return this.#results.get(urn);
  }

  stateOf(urn: Urn): ResourceState | undefined {
    const result = this.resultOf(urn);
    return result?.entry?.state ?? result?.goal.state;
  }

  /** No registration may have this URN. `reason` is a sentence. */
  reserve(urn: Urn, reason: string): void {
    this.#reserved.set(urn, reason);
  }

  /** Takes a registration's URN, and finds the old entry that it stands for. */
  admit(goal: Goal, moves?: Moves): Entry | undefined {
    const { urn, parent } = goal.state;
    if (parent && !this.#seen.has(parent)) {
      throw new UserError(`The parent ${parent} has not been registered.`, { code: "engine/unknown-parent" });
    }
    if (this.#seen.has(urn)) {
      throw new UserError(`Two resources have the URN ${urn}.`, {
        code: "engine/duplicate-urn",
        fix: `Give one of them another name than "${urnName(urn)}".`,
      });
    }
    const reason = this.#ledger.views.live(urn) ? "A view of another resource has it." : this.#reserved.get(urn);
    if (reason) throw new UserError(`The URN ${urn} cannot be used. ${reason}`, { code: "engine/duplicate-urn" });
    this.#seen.set(urn, this.#seen.size);

    const old = findOldEntry(this.#ledger.graph, goal, this, moves);
    if (!old) return undefined;
    const rival = this.heirOf(old) ?? (old.base.urn !== urn && this.#seen.has(old.base.urn) && old.base.urn);
    if (rival) {
      throw new UserError(`Both ${rival} and ${urn} claim to be the existing resource ${old.base.urn}.`, {
        code: "engine/duplicate-alias",
        fix: "Remove the alias from one of them, or rename them in two updates.",
      });
    }
    this.#heirs.set(old, goal);
    if (old.base.urn !== urn) this.#formerUrns.set(urn, old.base.urn);
    return old;
  }

  /** An untargeted resource keeps its old URN in spite of an alias, and its children will name that one. */
  recordResult(urn: Urn, result: RegistrationResult): void {
    if (!this.#seen.has(urn)) this.#seen.set(urn, this.#seen.size);
    this.#results.set(urn, result);
    const { custom, id, parent } = result.entry?.state ?? result.goal.state;
    if (custom && (!id || id === UNKNOWN_TEXT)) this.#markUnmade(urn, parent);
  }

  /** It has no ID yet, as in a preview, or is a component around one that has none. */
  isUnmade(urn: Urn): boolean {
    return this.#unmade.has(urn);
  }

  #markUnmade(urn: Urn, parent: Urn | undefined): void {
    this.#unmade.add(urn);
    const around = parent && !this.isUnmade(parent) ? this.stateOf(parent) : undefined;
    if (parent && around && !around.custom) this.#markUnmade(parent, around.parent);
  }

  /**
   * Claims `old` and plans for it, after the plans in progress for what it used to depend on.
   * One of those may be a replacement that has to delete it first.
   */
  async inTurn<T>(old: Entry | undefined, plan: () => Promise<T>): Promise<T> {
    if (!old) return plan();
    const earlier = [...this.#ledger.graph.dependenciesOf(old)].flatMap((entry) => this.#planning.get(entry) ?? []);
    const turn = deferred();
    this.#planning.set(old, turn.promise);
    try {
      if (earlier.length > 0) await Promise.all(earlier);
      this.claim(old);
      return await plan();
    } finally {
      this.#planning.delete(old);
      turn.resolve();
    }
  }

  /** The old entry is wanted, and is not to be deleted for being undeclared. */
  claim(entry: Entry): void {
    this.#claimed.add(entry);
  }

  isClaimed(entry: Entry): boolean {
    return this.#claimed.has(entry);
  }

  wasLeftOut(entry: Entry): boolean {
    return this.#leftOut.has(entry);
  }

  /** An untargeted resource needs what it used before, whatever the program now says. */
  leaveOut(untargeted: Entry): void {
    this.#leftOut.add(untargeted);
    const { graph } = this.#ledger;
    closure(graph.dependenciesOf(untargeted), (entry) => graph.dependenciesOf(entry), this.#pinned);
  }

  isPinned(entry: Entry): boolean {
    return this.#pinned.has(entry);
  }

  markReplaced(urn: Urn): void {
    this.#replaced.add(urn);
  }

  wasReplaced(urn: Urn): boolean {
    return this.#replaced.has(urn);
  }

  /** For a create that the targets leave out. */
  markWithheld(urn: Urn): void {
    this.#withheld.add(urn);
  }

  isWithheld(urn: Urn): boolean {
    return this.#withheld.has(urn);
  }

  withheldDependencyOf(state: ResourceState): Urn | undefined {
    return firstReferenceIn(this.#withheld, state);
  }

  /** Its step failed, or was skipped for depending on one that did. */
  markFailed(urn: Urn, old: Entry | undefined): void {
    this.#failed.add(urn);
    if (old) this.#unfinished.add(old);
  }

  hasFailed(urn: Urn): boolean {
    return this.#failed.has(urn);
  }

  dependsOnFailure(state: ResourceState): boolean {
    return firstReferenceIn(this.#failed, state) !== undefined;
  }

  /** The old entry of a registration that failed. */
  isUnfinished(entry: Entry): boolean {
    return this.#unfinished.has(entry);
  }
}

function firstReferenceIn(urns: ReadonlySet<Urn>, state: ResourceState): Urn | undefined {
  return urns.size === 0 ? undefined : referencesOf(state).find(({ urn }) => urns.has(urn))?.urn;
}
