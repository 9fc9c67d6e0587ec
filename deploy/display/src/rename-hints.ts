// Finds a delete and a create that look like one resource under a new name or parent.
import { ROOT_STACK_TYPE, splitUrn, type Urn, urnName } from "@purlin/protocol/urn";
import { containsUnknown, getProperty, revealSecrets, toJson, valuesEqual } from "@purlin/protocol/values";
import type { JsonValue, PropertyMap } from "@purlin/protocol/values";
import { printableLine } from "./printable.js";
import { parentOf, type ResourceChange } from "./run-record.js";
import { shownTopLevelKeys } from "./value-text.js";

export interface RenameHint {
  readonly from: ResourceChange;
  readonly to: ResourceChange;
  /** Such as `renamed to site`. */
  readonly what: string;
  /** The option to add to the new resource. */
  readonly aliases: string;
}

type Pair = readonly [from: ResourceChange, to: ResourceChange];

/** The share of known inputs that must be equal. */
const ALIKE = 2 / 3;
/** Past this many pairs of one type, only equal inputs or an equal name make a match. */
const MOST_COMPARISONS = 2500;

/** Providers make up physical names from the logical one, so those differ after a rename and say nothing. */
function tellingInputs({ step, name }: ResourceChange): PropertyMap {
  const inputs = revealSecrets((step.new ?? step.old)?.inputs ?? {}) as PropertyMap;
  const isMadeUpName = (value: unknown): boolean => {
    return typeof value === "string" && value.startsWith(name) && /^-?[\da-f]{7,8}$/.test(value.slice(name.length));
  };
  const keys = shownTopLevelKeys(inputs).filter((key) => !isMadeUpName(inputs[key]));
  return Object.fromEntries(keys.map((key) => [key, inputs[key]!]));
}

function fingerprint(change: ResourceChange): string {
  const sorted = (_key: string, value: JsonValue): unknown => {
    if (value === null || typeof value !== "object" || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value).sort(([left], [right]) => (left < right ? -1 : 1)));
  };
  const json = toJson(tellingInputs(change), () => null);
  return JSON.stringify(json, sorted);
}

function areAlike(before: PropertyMap, after: PropertyMap): boolean {
  const known = shownTopLevelKeys(before, after).filter((key) => !containsUnknown(getProperty(after, key) ?? null));
  const equal = known.filter((key) => valuesEqual(getProperty(before, key), getProperty(after, key)));
  return equal.length >= known.length * ALIKE;
}

function groupBy(changes: Iterable<ResourceChange>, keyOf: (change: ResourceChange) => string): ResourceChange[][] {
  const groups = new Map<string, ResourceChange[]>();
  for (const change of changes) {
    const key = keyOf(change);
    if (!groups.get(key)?.push(change)) groups.set(key, [change]);
  }
  return [...groups.values()];
}

function splitByOp(changes: readonly ResourceChange[]): [deletes: ResourceChange[], creates: ResourceChange[]] {
  return [changes.filter(({ op }) => op === "delete"), changes.filter(({ op }) => op === "create")];
}

function pairsSharing(changes: Iterable<ResourceChange>, keyOf: (change: ResourceChange) => string): Pair[] {
  return groupBy(changes, keyOf).flatMap((group): Pair[] => {
    const [[from], [to]] = splitByOp(group);
    return from && to && group.length === 2 ? [[from, to]] : [];
  });
}

function pairsAlike(changes: Iterable<ResourceChange>): Pair[] {
  const [deletes, creates] = splitByOp([...changes]);
  if (deletes.length * creates.length > MOST_COMPARISONS) return [];
  const pairs = deletes.flatMap((from) => {
    const before = tellingInputs(from);
    return creates.filter((to) => areAlike(before, tellingInputs(to))).map((to): Pair => [from, to]);
  });
  const isSole = ([from, to]: Pair): boolean => pairs.filter((pair) => pair[0] === from || pair[1] === to).length === 1;
  return pairs.filter(isSole);
}

function pairsOfOneType(changes: readonly ResourceChange[]): Pair[] {
  if (splitByOp(changes).some((side) => side.length === 0)) return [];
  const unpaired = new Set(changes);
  const take = (pairs: Pair[]): Pair[] => {
    for (const change of pairs.flat()) unpaired.delete(change);
    return pairs;
  };
  const moved = take(pairsSharing(unpaired, ({ name }) => name));
  const renamed = take(pairsSharing(unpaired, fingerprint));
  return [...moved, ...renamed, ...pairsAlike(unpaired)];
}

function literal(text: string): string {
  return printableLine(JSON.stringify(text));
}

function parentCode(parent: Urn | undefined): string {
  const parts = parent && splitUrn(parent);
  if (!parts || parts.qualifiedType === ROOT_STACK_TYPE) return "pulumi.rootStackResource";
  return `pulumi.createUrn(${literal(parts.name)}, ${literal(parts.qualifiedType)})`;
}

function toHint([from, to]: Pair): RenameHint {
  const isRenamed = from.name !== to.name;
  const isMoved = splitUrn(from.urn).qualifiedType !== splitUrn(to.urn).qualifiedType;
  const fields = [isRenamed && `name: ${literal(from.name)}`, isMoved && `parent: ${parentCode(parentOf(from))}`];
  const newParent = parentOf(to);
  const place = newParent && splitUrn(newParent).qualifiedType !== ROOT_STACK_TYPE ? urnName(newParent) : "the stack";
  const what = [isRenamed && `renamed to ${to.name}`, isMoved && `moved under ${place}`];
  return {
    from,
    to,
    what: printableLine(what.filter(Boolean).join(" and ")),
    aliases: `aliases: [{ ${fields.filter(Boolean).join(", ")} }]`,
  };
}

export function findRenames(changes: readonly ResourceChange[]): RenameHint[] {
  const candidates = changes.filter(({ op, step, isRefresh }) => {
    return (op === "create" || op === "delete") && !step.internal && !isRefresh && !step.old?.delete;
  });
  const pairs = groupBy(candidates, ({ type }) => type).flatMap(pairsOfOneType);
  const oldUrns = new Map(pairs.map(([from, to]) => [to.urn, from.urn]));
  // A child inherits its parent's alias, with the parent's name swapped at the start of its own.
  const followsParent = ([from, to]: Pair): boolean => {
    const [oldParent, newParent] = [parentOf(from), parentOf(to)];
    if (!oldParent || !newParent || oldUrns.get(newParent) !== oldParent) return false;
    const prefix = urnName(newParent);
    return from.name === (to.name.startsWith(prefix) ? urnName(oldParent) + to.name.slice(prefix.length) : to.name);
  };
  return pairs.filter((pair) => !followsParent(pair) && pair[0].urn !== pair[1].urn).map(toHint);
}
