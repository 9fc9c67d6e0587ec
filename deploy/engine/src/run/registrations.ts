import { createUrn, splitUrn, urnName, type Urn } from "@purlin/protocol/urn";
import { UNKNOWN_TEXT } from "@purlin/protocol/values";
import { referencesOf, type ResourceState } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";
import type { ReplaceReason, StepInfo } from "../events.js";
import { aliasUrns, namesUnderFormerAncestors } from "../planner/aliases.js";
import type { Goal } from "../planner/goal.js";
import type { Entry } from "../planner/graph.js";
import { deferred } from "./control.js";
import type { Ledger } from "./ledger.js";

/** A registration whose steps are over. */
export interface Settled {
  readonly goal: Goal;
  /** Absent when it is not in the state, as for a create that the targets leave out. */
  readonly entry?: Entry;
  readonly step?: StepInfo;
}

/** How far a delete has come. Each resolves with whether it succeeded. */
export interface Progress {
  /** What it depends on may be deleted. That comes before `done` for one that goes with its container. */
  readonly cleared: Promise<boolean>;
  readonly done: Promise<boolean>;
}

/** The delete of an old resource ahead of a replacement, its own or that of one it depends on. */
export interface EarlyDeletion extends Progress {
  readonly reasons: readonly ReplaceReason[];
}

/** What the program has registered so far, and what that means for the old entries. */
export class Registrations {
  readonly settled = new Map<Urn, Settled>();
  readonly replaced = new Set<Urn>();
  /** Creates that the targets leave out. */
  readonly withheld = new Set<Urn>();
  /** Steps that failed, and those skipped for depending on one. */
  readonly failed = new Set<Urn>();
  /** Resources that have no ID yet, as in a preview, and the components that they are part of. */
  readonly unmade = new Set<string>();
  readonly claimed = new Set<Entry>();
  readonly unsettled = new Set<Entry>();
  /** Old entries that an untargeted resource needs, whatever the program now says. */
  readonly pinned = new Set<Entry>();
  readonly earlyDeletions = new Map<Entry, EarlyDeletion>();
  /** Why the program's host cannot vouch that it ran the whole, current program. */
  doubt: UserError | undefined;
  /** The program has said that an `apply` did not run. Only Purlin's SDK tells. */
  skippedAnApply = false;
  /** The program has ended, so a registration is late. */
  closed = false;
  /** The program is done, and the deletes have been chosen. */
  sealed = false;
  readonly #ledger: Ledger;
  /** Each with its place in the order of registration. */
  readonly #seen = new Map<Urn, number>();
  readonly #seenWhenDeleted = new Map<Entry, number>();
  readonly #heirs = new Map<Entry, Goal>();
  readonly #formerUrns = new Map<Urn, Urn>();
  readonly #planning = new Map<Entry, Promise<void>>();

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  get urns(): Iterable<Urn> {
    return this.#seen.keys();
  }

  /** The old entries that the program has registered, each as it now declares it. */
  get goals(): ReadonlyMap<Entry, Goal> {
    return this.#heirs;
  }

  noteEarlyDeletesOver(entries: Iterable<Entry>): void {
    for (const entry of entries) this.#seenWhenDeleted.set(entry, this.#seen.size);
  }

  /** Whether `urn` was registered before the early delete of `deleted` was over. */
  cameBeforeEndOf(urn: Urn, deleted: Entry): boolean {
    return (this.#seen.get(urn) ?? Infinity) < (this.#seenWhenDeleted.get(deleted) ?? 0);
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

  stateOf(urn: Urn): ResourceState | undefined {
    const settled = this.settled.get(urn);
    return settled?.entry?.state ?? settled?.goal.state;
  }

  /** Takes a registration's URN, and finds the old entry that it stands for. */
  admit(goal: Goal): Entry | undefined {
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
    this.#seen.set(urn, this.#seen.size);

    const old = this.#findOld(goal);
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
  answerTo(urn: Urn, settled: Settled): void {
    if (!this.#seen.has(urn)) this.#seen.set(urn, this.#seen.size);
    this.settled.set(urn, settled);
    const { custom, id, parent } = settled.entry?.state ?? settled.goal.state;
    if (custom && (!id || id === UNKNOWN_TEXT)) this.#markUnmade(urn, parent);
  }

  #markUnmade(urn: Urn, parent: Urn | undefined): void {
    this.unmade.add(urn);
    const around = parent && !this.unmade.has(parent) ? this.stateOf(parent) : undefined;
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
      this.claimed.add(old);
      return await plan();
    } finally {
      this.#planning.delete(old);
      turn.resolve();
    }
  }

  /** The first of the resource's references that is among `urns`. */
  firstReferenceIn(urns: ReadonlySet<Urn>, state: ResourceState): Urn | undefined {
    return urns.size === 0 ? undefined : referencesOf(state).find(({ urn }) => urns.has(urn))?.urn;
  }

  markFailed(urn: Urn, old: Entry | undefined): void {
    this.failed.add(urn);
    if (old) this.unsettled.add(old);
  }

  #findOld(goal: Goal): Entry | undefined {
    const { graph } = this.#ledger;
    const direct = graph.live(goal.state.urn);
    if (direct) return direct;
    const aliases = aliasUrns(goal, (urn) => this.#formerUrns.get(urn));
    const aliased = aliases.map((alias) => graph.live(alias)).find((entry) => entry !== undefined);
    return aliased ?? this.#findNamedAfterAncestor(goal.state);
  }

  #findNamedAfterAncestor({ urn, type, parent }: ResourceState): Entry | undefined {
    if (!parent || this.#formerUrns.size === 0) return undefined;
    const renames: [Urn, Urn][] = [];
    for (let ancestor: Urn | undefined = parent; ancestor; ancestor = this.stateOf(ancestor)?.parent) {
      const former = this.#formerUrns.get(ancestor);
      if (former) renames.push([ancestor, former]);
    }
    const { stack, project, name } = splitUrn(urn);
    const formerParent = this.#formerUrns.get(parent) ?? parent;
    return namesUnderFormerAncestors(name, renames)
      .map((formerName) => this.#ledger.graph.live(createUrn(stack, project, formerParent, type, formerName)))
      .find((entry) => entry?.base.parent === formerParent && !this.#heirs.has(entry));
  }
}
