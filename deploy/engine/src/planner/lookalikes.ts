import { isList, isMap, revealSecrets, type PropertyValue } from "@purlin/protocol/values";
import { isProvider, type ResourceState } from "@purlin/state/snapshot";
import { objectIdOf } from "../providers/terraform/ids.js";
import { append, type Entry } from "./graph.js";

/** A text that more resources than this have, such as a region, does not say which object is meant. */
const MOST_SHARERS = 16;
const LONGEST_NAME = 1024;
const MOST_LOOKALIKES = 3;

function textsIn(value: PropertyValue): string[] {
  if (typeof value === "string") return value !== "" && value.length <= LONGEST_NAME ? [value] : [];
  if (isList(value)) return value.flatMap(textsIn);
  return isMap(value) ? Object.values(value).flatMap(textsIn) : [];
}

/** The inputs that could be an object's name or path. Those that start with `__` are an SDK's or provider's own. */
export function namesIn({ inputs }: ResourceState): string[] {
  const given = Object.entries(inputs).filter(([key]) => !key.startsWith("__"));
  return given.flatMap(([, value]) => textsIn(revealSecrets(value)));
}

function marksOf(state: ResourceState): Set<string> {
  const id = objectIdOf(state);
  if (!state.custom || isProvider(state) || !id) return new Set();
  return new Set([`id ${id}`, `typed ${state.type} ${id}`, ...namesIn(state).map((name) => `in ${name}`)]);
}

/** Finds the few resources that could have the same object as another: those that share its ID or a rare input. */
export class Lookalikes {
  readonly #entries: readonly Entry[];
  readonly #byMark = new Map<string, Entry[]>();
  #indexed = 0;

  /** `entries` may grow. */
  constructor(entries: readonly Entry[]) {
    this.#entries = entries;
  }

  /** Those with its ID, and the most alike of the rest. */
  of(entry: Entry, counts: (other: Entry) => boolean): Entry[] {
    for (; this.#indexed < this.#entries.length; this.#indexed++) {
      const added = this.#entries[this.#indexed]!;
      for (const mark of marksOf(added.state)) append(this.#byMark, mark, added);
    }
    const likeness = new Map<Entry, number>();
    for (const mark of marksOf(entry.state)) {
      const sharers = this.#byMark.get(mark) ?? [];
      if (sharers.length > MOST_SHARERS) continue;
      for (const other of sharers.filter((sharer) => sharer !== entry && counts(sharer))) {
        likeness.set(other, (likeness.get(other) ?? 0) + 1 / sharers.length);
      }
    }
    const ranked = [...likeness].sort(([, left], [, right]) => right - left).map(([other]) => other);
    const hasSameId = (other: Entry): boolean => objectIdOf(other.state) === objectIdOf(entry.state);
    return [...ranked.filter(hasSameId), ...ranked.filter((other) => !hasSameId(other)).slice(0, MOST_LOOKALIKES)];
  }
}
