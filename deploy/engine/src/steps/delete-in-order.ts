// Starts each delete as soon as its own dependents are gone.
import type { Urn } from "@purlin/protocol/urn";
import { isProvider } from "@purlin/state/snapshot";
import { append, type Entry, type Graph } from "../planner/graph.js";
import { deferred, type Deferred } from "../run/control.js";
import type { Progress } from "../run/early-deletions.js";
import type { Run } from "../run/run.js";
import { deleteResource, followContainer, type Deletion } from "./delete.js";
import type { Permit } from "./evidence.js";
import { succeeds } from "./execute.js";

type Waits = readonly Promise<boolean>[];

async function allSucceed(waits: Waits): Promise<boolean> {
  return (await Promise.all(waits)).every(Boolean);
}

/**
 * Deletes that are ordered among themselves, and after the early deletes that are under way. An entry only ever waits
 * for entries that the state lists after it, so that no two can wait for each other.
 */
export class DeleteQueue {
  readonly #run: Run;
  readonly #graph: Graph;
  readonly #turns = new Map<Entry, { deletion: Deletion; cleared: Deferred<boolean>; done: Deferred<boolean> }>();
  readonly #contents = new Map<Entry, Deletion[]>();
  #permits: ReadonlyMap<Entry, Permit> = new Map();

  constructor(run: Run, deletions: readonly Deletion[]) {
    this.#run = run;
    this.#graph = run.ledger.graph;
    for (const deletion of deletions.toSorted((left, right) => right.entry.position - left.entry.position)) {
      this.#turns.set(deletion.entry, { deletion, cleared: deferred<boolean>(), done: deferred<boolean>() });
    }
  }

  progressOf(entry: Entry): Progress | undefined {
    const turn = this.#turns.get(entry);
    if (!turn) return this.#run.earlyDeletions.of(entry);
    return { cleared: turn.cleared.promise, done: turn.done.promise };
  }

  /** Resolves when every delete is over or has been given up. Failures have been reported. */
  async start(permitted: Promise<ReadonlyMap<Entry, Permit>>): Promise<void> {
    if (await succeeds(this.#run, permitted)) {
      this.#permits = await permitted;
      for (const [entry, { deletion }] of this.#turns) {
        const container = this.#permits.get(entry)?.container;
        if (container) append(this.#contents, container, deletion);
      }
      await Promise.all(this.#startEach());
    }
    for (const { cleared, done } of this.#turns.values()) {
      cleared.resolve(false);
      done.resolve(false);
    }
  }

  #startEach(): Promise<void>[] {
    /** Whoever depends on a component goes before all that is inside it. */
    const usersCleared = new Map<Urn, Promise<boolean>>();
    return [...this.#turns].map(async ([entry, { deletion, cleared, done }]) => {
      const users = usersCleared.size > 0 ? this.#ancestorsOf(entry).flatMap((urn) => usersCleared.get(urn) ?? []) : [];
      for (const { base } of this.#graph.componentsUsedBy(entry)) {
        const earlier = usersCleared.get(base.urn);
        usersCleared.set(base.urn, earlier ? allSucceed([earlier, cleared.promise]) : cleared.promise);
      }
      const dependents = this.#graph.dependentsOf(entry).flatMap((dependent) => this.#outOfTheWay(dependent, entry));
      const succeeded = await this.#remove(deletion, await allSucceed([...users, ...dependents]), cleared);
      cleared.resolve(succeeded);
      done.resolve(succeeded);
    });
  }

  /** What goes with its container cannot be waited for by the container, nor by what may have to go before that. */
  #outOfTheWay(dependent: Entry, entry: Entry): Waits {
    const progress = this.progressOf(dependent);
    const container = this.#permits.get(dependent)?.container;
    if (!progress) return [];
    return [container && container.position > entry.position ? progress.done : progress.cleared];
  }

  async #remove(deletion: Deletion, isFree: boolean, cleared: Deferred<boolean>): Promise<boolean> {
    const run = this.#run;
    const { entry } = deletion;
    const { verdict, container } = this.#permits.get(entry)!;
    if (container) {
      cleared.resolve(isFree && (await this.#passesHooks(entry)));
      return (await this.progressOf(container)!.done) && succeeds(run, followContainer(run, deletion));
    }
    if (!isFree) return false;

    // A provider must be listed for as long as its resources are, but holds nothing up meanwhile.
    const users = isProvider(entry.state) ? this.#graph.dependentsOf(entry) : [];
    const followers = users.filter((user) => this.#permits.get(user)?.container);
    if (followers.length > 0) {
      cleared.resolve(true);
      if (!(await allSucceed(followers.map((follower) => this.progressOf(follower)!.done)))) return false;
    }
    return succeeds(run, deleteResource(run, deletion, verdict, this.#contents.get(entry)));
  }

  #passesHooks({ state }: Entry): Promise<boolean> {
    const hooks = this.#run.control.steps.track(() => this.#run.hooks.before("BeforeDelete", { old: state }));
    return succeeds(this.#run, hooks, state.urn);
  }

  #ancestorsOf(entry: Entry): Urn[] {
    const ancestors: Urn[] = [];
    for (let urn = entry.base.parent; urn; urn = this.#graph.named(urn)[0]?.base.parent) ancestors.push(urn);
    return ancestors;
  }
}
