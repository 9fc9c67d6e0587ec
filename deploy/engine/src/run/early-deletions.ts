import type { Urn } from "@purlin/protocol/urn";
import type { ReplaceReason } from "../events.js";
import type { Entry } from "../planner/graph.js";
import type { Registrations } from "./registrations.js";

/** How far a delete has come. Each resolves with whether it succeeded. */
export interface Progress {
  /** What it depends on may be deleted. That comes before `done` for one that goes with its container. */
  readonly cleared: Promise<boolean>;
  readonly done: Promise<boolean>;
}

export interface EarlyDeletion extends Progress {
  readonly reasons: readonly ReplaceReason[];
}

/** The deletes of old resources ahead of a replacement, their own or that of one they depend on. */
export class EarlyDeletions {
  readonly #registrations: Registrations;
  readonly #started = new Map<Entry, EarlyDeletion>();
  readonly #registeredByEnd = new Map<Entry, number>();

  constructor(registrations: Registrations) {
    this.#registrations = registrations;
  }

  get entries(): Entry[] {
    return [...this.#started.keys()];
  }

  has(entry: Entry): boolean {
    return this.#started.has(entry);
  }

  of(entry: Entry): EarlyDeletion | undefined {
    return this.#started.get(entry);
  }

  noteStarted(entry: Entry, deletion: EarlyDeletion): void {
    this.#started.set(entry, deletion);
  }

  noteOver(entries: Iterable<Entry>): void {
    for (const entry of entries) this.#registeredByEnd.set(entry, this.#registrations.count);
  }

  /** Whether `urn` was registered before the delete of `deleted` was over. */
  outlasted(deleted: Entry, urn: Urn): boolean {
    return (this.#registrations.positionOf(urn) ?? Infinity) < (this.#registeredByEnd.get(deleted) ?? 0);
  }
}
