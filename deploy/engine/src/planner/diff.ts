import {
  containsUnknown,
  formatPropertyPath,
  getProperty,
  isList,
  isMap,
  isSecret,
  revealSecrets,
  valuesEqual,
} from "@purlin/protocol/values";
import type { PropertyMap, PropertyPath, PropertyValue } from "@purlin/protocol/values";
import type { DetailedDiff, DiffKind, ExactPlan, PropertyDiff } from "../events.js";

/** How a resource differs from what the program wants. */
export interface Diff {
  readonly changed: boolean;
  readonly changedKeys: readonly string[];
  readonly replaceKeys: readonly string[];
  readonly detailedDiff?: DetailedDiff;
  readonly deleteBeforeReplace: boolean;
  readonly exactPlan?: ExactPlan;
  /** Nothing has changed, but the provider has the saved outputs in a newer form. */
  readonly upgradedOutputs?: PropertyMap;
}

export const NO_DIFF: Diff = { changed: false, changedKeys: [], replaceKeys: [], deleteBeforeReplace: false };

/** Compares inputs, for a resource whose provider cannot. Whether a value is secret makes no difference. */
export function diffInputs(olds: PropertyMap, news: PropertyMap): Diff {
  const differences: [PropertyPath, DiffKind][] = [];
  collectDifferences(revealSecrets(olds), revealSecrets(news), [], differences);
  // A path into a secret would show its keys.
  const visible = differences.map(([path, kind]): [PropertyPath, DiffKind] => {
    const length = Math.min(visibleLength(olds, path), visibleLength(news, path));
    return length < path.length ? [path.slice(0, length), "update"] : [path, kind];
  });
  return {
    ...NO_DIFF,
    changed: differences.length > 0,
    changedKeys: [...new Set(differences.map(([path]) => String(path[0])))].sort(),
    detailedDiff: Object.fromEntries(
      visible.map(([path, kind]) => [formatPropertyPath(path), { kind, inputDiff: true }]),
    ),
  };
}

export function memberOf(value: PropertyValue | undefined, key: string | number): PropertyValue | undefined {
  if (typeof key === "number") return isList(value) ? value[key] : undefined;
  return isMap(value) ? getProperty(value, key) : undefined;
}

function visibleLength(root: PropertyValue, path: PropertyPath): number {
  let value: PropertyValue | undefined = root;
  for (const [length, key] of path.entries()) {
    if (isSecret(value)) return length;
    value = memberOf(value, key);
  }
  return path.length;
}

function collectDifferences(
  before: PropertyValue | undefined,
  after: PropertyValue | undefined,
  path: PropertyPath,
  found: [PropertyPath, DiffKind][],
): void {
  const keys = keysOfBoth(before, after);
  if (keys) {
    for (const key of keys) collectDifferences(memberOf(before, key), memberOf(after, key), [...path, key], found);
  } else if (typeof path.at(-1) === "number" && (before === undefined || after === undefined)) {
    // In a list, even a null takes a place.
    found.push([path, before === undefined ? "add" : "delete"]);
  } else if (!valuesEqual(before, after) || containsUnknown(after ?? null)) {
    if (before == null) found.push([path, "add"]);
    else found.push([path, after == null ? "delete" : "update"]);
  }
}

function keysOfBoth(left: PropertyValue | undefined, right: PropertyValue | undefined): PropertyPath | undefined {
  if (isList(left) && isList(right)) return [...(left.length > right.length ? left : right).keys()];
  if (isMap(left) && isMap(right)) return [...new Set([...Object.keys(left), ...Object.keys(right)])];
  return undefined;
}

export function forcesReplacement({ kind }: PropertyDiff): boolean {
  return kind.endsWith("-replace");
}

const INVERSES: Readonly<Record<DiffKind, DiffKind>> = {
  add: "delete",
  "add-replace": "delete",
  delete: "add",
  "delete-replace": "add",
  update: "update",
  "update-replace": "update",
};

/** Turns "what would undo the drift" into the drift itself. */
export function invertDetailedDiff(detailedDiff: DetailedDiff): DetailedDiff {
  const entries = Object.entries(detailedDiff);
  return Object.fromEntries(entries.map(([path, diff]) => [path, { ...diff, kind: INVERSES[diff.kind] }]));
}
