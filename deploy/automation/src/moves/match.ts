// Pairs what a preview would delete with what it would create.
import type { StepInfo } from "@purlin/engine/events";
import { parseProviderReference, ROOT_STACK_TYPE, urnName, urnType, type Urn } from "@purlin/protocol/urn";
import type { ResourceState } from "@purlin/state/snapshot";
import { parentPairs } from "./components.js";
import { inputsOf } from "./inputs.js";
import { groupBy, type Pair } from "./pairs.js";
import { isDefaultProvider, type Sight } from "./sight.js";

/** `open` while a resource that one of the two refers to is not matched itself. */
type Fit = "yes" | "open" | "no";

/** Two resources can be a pair only if this gives the same for both. `parent` is the one that they have now. */
type Clue = (resource: ResourceState, parent: Urn | undefined) => string;

/** The share of known inputs that must be equal for two resources to look like one. */
const ALIKE = 2 / 3;
/** Past this many pairs of one type, only equal inputs or an equal name make two look like one. */
const MOST_COMPARISONS = 2500;

/** `disk` for `web-disk` inside `web`. */
function localName({ urn, parent }: ResourceState): string {
  const prefix = parent && urnType(parent) !== ROOT_STACK_TYPE ? urnName(parent) : "";
  return urnName(urn)
    .replace(prefix, "")
    .replace(/^[\W_]+|[\W_]+$/g, "");
}

/** Among resources with equal inputs, a name may tell which is which. */
const CLUES: readonly Clue[] = [
  ({ urn }) => urnName(urn),
  (resource, parent) => `${parent} ${localName(resource)}`,
  localName,
  () => "",
];

function worstOf(fits: readonly Fit[]): Fit {
  if (fits.includes("no")) return "no";
  return fits.includes("open") ? "open" : "yes";
}

function ownProvider({ provider }: ResourceState): Urn | undefined {
  const urn = parseProviderReference(provider ?? "")?.urn;
  return urn && !isDefaultProvider(urn, urnType(urn)) ? urn : undefined;
}

export function haveOneName({ old, next }: Pair): boolean {
  return urnName(old.urn) === urnName(next.urn);
}

export function likenessOf({ old, next }: Pair): number {
  return inputsOf(next).likenessTo(inputsOf(old));
}

export function areAlike(pair: Pair): boolean {
  return likenessOf(pair) >= ALIKE;
}

/** Matches resources that have a provider. Components follow from what is inside them. */
export class Matcher {
  /** The new URN of each old resource that has one. */
  readonly #heirs: Map<Urn, Urn>;
  readonly #newParents: ReadonlyMap<Urn, Urn>;
  readonly #dropped: Set<ResourceState>;
  readonly #created: Map<Urn, ResourceState>;

  constructor(
    sight: Sight,
    private readonly isRuledOut: (pair: Pair) => boolean = () => false,
  ) {
    this.#heirs = new Map([...sight.kept].map(([urn, step]) => [urn, step.urn]));
    this.#newParents = new Map(parentPairs(sight).map(({ old, next }) => [old.urn, next.urn]));
    this.#dropped = new Set(sight.dropped.filter(({ custom }) => custom));
    this.#created = new Map(sight.created.filter(({ custom }) => custom).map((next) => [next.urn, next]));
  }

  /** Pairs with equal inputs, where neither fits any other. */
  takeSurePairs(): Pair[] {
    const sure: Pair[] = [];
    for (let before = -1; sure.length > before;) {
      before = sure.length;
      for (const clue of CLUES) if (sure.length === before) sure.push(...this.#takeSolePairs(clue));
    }
    return sure;
  }

  /** Every pair whose known inputs are equal. */
  equalPairs(): Pair[] {
    return this.#pairsWithEqualInputs(() => "").filter((pair) => this.#fit(pair) !== "no");
  }

  /** Every pair whose inputs are all known and equal, and whose provider is the same. */
  twinPairs(): Pair[] {
    return this.equalPairs().filter((pair) => inputsOf(pair.next).unknownKeys.size === 0 && this.#fit(pair) === "yes");
  }

  /** Every pair that looks like one resource, and the last two of a type whatever they look like. */
  loosePairs(): Pair[] {
    const createdByType = groupBy(this.#created.values(), ({ type }) => type);
    const pairs = [...groupBy(this.#dropped, ({ type }) => type)].flatMap(([type, dropped]) => {
      const created = createdByType.get(type) ?? [];
      const count = dropped.length * created.length;
      const byName = groupBy(created, ({ urn }) => urnName(urn));
      const candidatesFor = (old: ResourceState): ResourceState[] =>
        count > MOST_COMPARISONS ? (byName.get(urnName(old.urn)) ?? []) : created;
      const all = dropped.flatMap((old) => candidatesFor(old).map((next) => ({ old, next })));
      return all.filter((pair) => count === 1 || haveOneName(pair) || areAlike(pair));
    });
    return pairs.filter((pair) => !this.isRuledOut(pair));
  }

  /** Whether a preview that took two resources for one found their inputs equal, with nothing left open. */
  foundEqual({ old, new: next }: StepInfo): boolean {
    if (!old || !next) return false;
    const { unknownPaths } = inputsOf(next);
    const isEqual = inputsOf(old).fingerprint(unknownPaths) === inputsOf(next).fingerprint(unknownPaths);
    return isEqual && this.#fit({ old, next }) === "yes";
  }

  #takeSolePairs(clue: Clue): Pair[] {
    const pairs = this.#pairsWithEqualInputs(clue);
    const [byOld, byNext] = [groupBy(pairs, ({ old }) => old), groupBy(pairs, ({ next }) => next)];
    const isPossible = (pair: Pair): boolean =>
      this.#dropped.has(pair.old) && this.#created.has(pair.next.urn) && this.#fit(pair) !== "no";
    const taken: Pair[] = [];
    // In the program's order, so that each match can settle those that depend on it.
    for (const next of this.#created.values()) {
      const [pair, other] = (byNext.get(next) ?? []).filter(isPossible);
      if (!pair || other || this.#fit(pair) !== "yes") continue;
      if (byOld.get(pair.old)!.some((rival) => rival !== pair && isPossible(rival))) continue;
      this.#heirs.set(pair.old.urn, next.urn);
      this.#dropped.delete(pair.old);
      this.#created.delete(next.urn);
      taken.push(pair);
    }
    return taken;
  }

  #pairsWithEqualInputs(clue: Clue): Pair[] {
    const droppedByType = groupBy(this.#dropped, ({ type }) => type);
    const shapes = groupBy(this.#created.values(), (next) => JSON.stringify([next.type, inputsOf(next).openPaths]));
    const pairs = [...shapes.values()].flatMap((created) => {
      const { openPaths } = inputsOf(created[0]!);
      const keyOf = (resource: ResourceState, parent: Urn | undefined): string =>
        JSON.stringify(clue(resource, parent)) + inputsOf(resource).fingerprint(openPaths);
      const index = groupBy(droppedByType.get(created[0]!.type) ?? [], (old) => keyOf(old, this.#newParentOf(old)));
      return created.flatMap((next) => (index.get(keyOf(next, next.parent)) ?? []).map((old) => ({ old, next })));
    });
    return pairs.filter((pair) => !this.isRuledOut(pair));
  }

  #newParentOf({ parent }: ResourceState): Urn | undefined {
    return parent && (this.#heirs.get(parent) ?? this.#newParents.get(parent) ?? parent);
  }

  /** Whether the two have one provider, and each unknown input comes from where it came from before. */
  #fit({ old, next }: Pair): Fit {
    const [from, to] = [ownProvider(old), ownProvider(next)];
    if (Boolean(from) !== Boolean(to)) return "no";
    const inputs = [...inputsOf(next).unknownKeys].map((key): Fit => {
      const [before = [], after = []] = [old, next].map(({ propertyDependencies }) => propertyDependencies?.[key]);
      if (before.length === 0) return inputsOf(old).has(key) ? "open" : "no";
      return worstOf([...before.map((urn) => this.#link(urn, after)), before.length < after.length ? "open" : "yes"]);
    });
    return worstOf([...inputs, from && to ? this.#link(from, [to]) : "yes"]);
  }

  #link(old: Urn, now: readonly Urn[]): Fit {
    const heir = this.#heirs.get(old) ?? this.#newParents.get(old);
    if (heir) return now.includes(heir) ? "yes" : "no";
    return now.some((urn) => urnType(urn) === urnType(old)) ? "open" : "no";
  }
}
