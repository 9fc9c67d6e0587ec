import { packageOfType } from "@purlin/protocol/urn";
import { isList, isMap, revealSecrets, type PropertyValue } from "@purlin/protocol/values";
import { isProvider, type ResourceState } from "@purlin/state/snapshot";
import { objectIdOf } from "../providers/terraform/ids.js";
import { append, type Entry } from "./graph.js";

/** A text that more resources than this have, such as a region, does not say which object is meant. */
const MOST_SHARERS = 16;
const LONGEST_NAME = 1024;
const MOST_LOOKALIKES = 3;

function addTexts(texts: string[], value: PropertyValue): void {
  if (typeof value === "string") {
    if (value !== "" && value.length <= LONGEST_NAME) texts.push(value);
  } else if (isList(value) || isMap(value)) {
    for (const member of Object.values(value)) addTexts(texts, member);
  }
}

export function textsIn(value: PropertyValue): string[] {
  const texts: string[] = [];
  addTexts(texts, value);
  return texts;
}

/** The inputs that could be an object's name or path. Those that start with `__` are an SDK's or provider's own. */
export function namesIn({ inputs }: ResourceState): string[] {
  const given = Object.entries(inputs).filter(([key]) => !key.startsWith("__"));
  return textsIn(revealSecrets(given.map(([, value]) => value)));
}

function hasObjectId(state: ResourceState): boolean {
  return state.custom && !isProvider(state) && Boolean(objectIdOf(state));
}

export function typedMarkOf(state: ResourceState): string {
  return `typed ${state.type} ${objectIdOf(state)}`;
}

function twinMarkOf(state: ResourceState, names: readonly string[]): string {
  return `twin ${typedMarkOf(state)} ${names.toSorted().join("\n")}`;
}

function newMarkOf(state: ResourceState): string {
  return `new ${typedMarkOf(state)}`;
}

function marksOf(state: ResourceState, names: readonly string[]): Set<string> {
  return new Set([`id ${objectIdOf(state)}`, typedMarkOf(state), ...names.map((name) => `in ${name}`)]);
}

/**
 * Finds the few resources that are worth comparing with another: those that share its ID or a rare input. Its limits
 * keep the comparisons linear. What they leave out is still read back after the deletes.
 */
export class Lookalikes {
  readonly #entries: readonly Entry[];
  readonly #isNew: (entry: Entry) => boolean;
  readonly #byMark = new Map<string, Entry[]>();
  readonly #handedOut = new Map<string, number>();
  readonly #newTypes = new Set<string>();
  #indexed = 0;

  /** `entries` may grow. */
  constructor(entries: readonly Entry[], isNew: (entry: Entry) => boolean) {
    this.#entries = entries;
    this.#isNew = isNew;
  }

  /** Those with its ID, and the most alike of the rest. */
  of(entry: Entry, counts: (other: Entry) => boolean): Entry[] {
    if (!hasObjectId(entry.state)) return [];
    const isCandidate = (other: Entry): boolean => other !== entry && counts(other);
    const likeness = new Map<Entry, number>();
    const names = namesIn(entry.state);
    for (const mark of marksOf(entry.state, names)) {
      const sharers = this.#sharersOf(mark);
      if (sharers.length > MOST_SHARERS) continue;
      for (const other of sharers.filter(isCandidate)) {
        likeness.set(other, (likeness.get(other) ?? 0) + 1 / sharers.length);
      }
    }
    const ranked = [...likeness].sort(([, left], [, right]) => right - left).map(([other]) => other);
    const hasSameId = (other: Entry): boolean => objectIdOf(other.state) === objectIdOf(entry.state);
    const latestWith = (mark: string): Entry[] =>
      this.#sharersOf(mark).slice(-MOST_SHARERS).filter(isCandidate).slice(-MOST_LOOKALIKES);
    const found = new Set([
      ...latestWith(twinMarkOf(entry.state, names)),
      ...ranked.filter(hasSameId),
      ...latestWith(newMarkOf(entry.state)),
      ...ranked.filter((other) => !hasSameId(other)).slice(0, MOST_LOOKALIKES),
    ]);
    return [...found];
  }

  /** Those that share a rare input with a resource that has no ID yet. */
  withNameOf(state: ResourceState): Entry[] {
    const sharers = namesIn(state).map((name) => this.#sharersOf(`in ${name}`));
    return [...new Set(sharers.filter(({ length }) => length <= MOST_SHARERS).flat())];
  }

  /** All of its type with its ID, however many, less those that an earlier call has given. */
  takeNamesakes({ state }: Entry): Entry[] {
    const mark = typedMarkOf(state);
    const sharers = this.#sharersOf(mark);
    const fresh = sharers.slice(this.#handedOut.get(mark) ?? 0);
    this.#handedOut.set(mark, sharers.length);
    return fresh;
  }

  /** Whether this run has made or changed a resource of its package that has another type. */
  hasNewOfOtherType({ type }: ResourceState): boolean {
    this.#catchUp();
    return [...this.#newTypes].some((other) => other !== type && packageOfType(other) === packageOfType(type));
  }

  /** A few of the resources to which this run has given one of the texts. */
  newlyGiven(texts: ReadonlyMap<string, string>): Entry[] {
    const holders = [...texts.values()].flatMap((text) => this.#sharersOf(`in ${text}`).slice(-MOST_SHARERS));
    return holders.filter(this.#isNew).slice(-MOST_LOOKALIKES);
  }

  #sharersOf(mark: string): Entry[] {
    this.#catchUp();
    return this.#byMark.get(mark) ?? [];
  }

  #catchUp(): void {
    for (; this.#indexed < this.#entries.length; this.#indexed++) this.#index(this.#entries[this.#indexed]!);
  }

  #index(entry: Entry): void {
    const { state } = entry;
    if (!hasObjectId(state)) return;
    const names = namesIn(state);
    for (const mark of [...marksOf(state, names), twinMarkOf(state, names)]) append(this.#byMark, mark, entry);
    if (!this.#isNew(entry)) return;
    append(this.#byMark, newMarkOf(state), entry);
    this.#newTypes.add(state.type);
  }
}
