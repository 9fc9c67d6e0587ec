import type { Urn } from "@purlin/protocol/urn";
import {
  containsUnknown,
  parseDiffPath,
  parsePropertyPath,
  pathContains,
  revealSecrets,
  valuesEqual,
} from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import type { DiffKind, PropertyDiff, ReplaceReason } from "../events.js";
import { forcesReplacement, type Diff } from "./diff.js";
import type { Goal } from "./goal.js";

export interface Replacement {
  readonly op: "replace";
  readonly diff: Diff;
  readonly reasons: readonly ReplaceReason[];
  readonly deleteFirst: boolean;
}

export type Choice = { readonly op: "same" | "update"; readonly diff: Diff } | Replacement;

/** In `replaceOnChanges`, stands for a resource that was made but did not become ready. */
const INIT_ERROR_KEY = "#initerror";

/** What to do with a resource that exists, given its provider's diff and the reasons that need no diff. */
export function chooseStep(goal: Goal, old: ResourceState, given: Diff, forced: readonly ReplaceReason[]): Choice {
  const unready = Boolean(old.initErrors?.length);
  const byProvider = given.changed ? replacingPaths(given) : [];
  const byOption = goal.state.custom ? pathsToReplaceOn(goal.state.replaceOnChanges ?? [], given, unready) : [];
  const reasons = [...forced];
  if (byProvider.length > 0) reasons.push({ kind: "properties", paths: byProvider });
  const onlyByOption = byOption.filter((path) => !byProvider.includes(path));
  if (onlyByOption.length > 0) reasons.push({ kind: "replace-on-changes", paths: onlyByOption });

  if (reasons.length === 0) return { op: given.changed || unready ? "update" : "same", diff: given };
  const deleteFirst = goal.deleteBeforeReplace ?? given.deleteBeforeReplace;
  return { op: "replace", diff: markReplacing(given, [...byProvider, ...byOption]), reasons, deleteFirst };
}

export interface Circumstances {
  readonly requested: boolean;
  readonly wasReplaced: (urn: Urn) => boolean;
  /** The new provider, if it cannot take over from the old one. */
  readonly incompatibleProvider: Urn | undefined;
}

/** Why a resource must be replaced whatever its properties are. */
export function forcedReasons(next: ResourceState, old: ResourceState, facts: Circumstances): ReplaceReason[] {
  const reasons: ReplaceReason[] = [];
  if (facts.requested) reasons.push({ kind: "requested" });
  if (old.taint) reasons.push({ kind: "tainted" });
  if (triggerChanged(old, next)) reasons.push({ kind: "trigger" });
  for (const urn of new Set([...(next.replaceWith ?? []), next.deletedWith])) {
    if (urn && facts.wasReplaced(urn)) reasons.push({ kind: "replaced-with", urn });
  }
  if (facts.incompatibleProvider) reasons.push({ kind: "provider", urn: facts.incompatibleProvider });
  return reasons;
}

function triggerChanged(old: ResourceState, next: ResourceState): boolean {
  const before = revealSecrets(old.replacementTrigger ?? null);
  const after = revealSecrets(next.replacementTrigger ?? null);
  if (containsUnknown(after)) return true;
  // Adding or removing the option replaces nothing.
  return before !== null && after !== null && !valuesEqual(before, after);
}

function topKey(path: string): string {
  return String(parseDiffPath(path)[0]);
}

function replacingPaths({ detailedDiff = {}, replaceKeys }: Diff): string[] {
  const detailed = Object.keys(detailedDiff).filter((path) => forcesReplacement(detailedDiff[path]!));
  const covered = new Set(detailed.map(topKey));
  return [...detailed, ...replaceKeys.filter((key) => !covered.has(key) && !detailed.includes(key))];
}

function pathsToReplaceOn(option: readonly string[], diff: Diff, unready: boolean): string[] {
  if (option.length === 0) return [];
  const patterns = option.map(parsePropertyPath);
  const isNamed = (path: string): boolean => patterns.some((pattern) => pathContains(pattern, parseDiffPath(path)));
  const detailed = diff.changed ? Object.keys(diff.detailedDiff ?? {}).filter(isNamed) : [];
  const covered = new Set(detailed.map(topKey));
  const keys = [...(diff.changed ? diff.changedKeys : []), ...(unready ? [INIT_ERROR_KEY] : [])];
  return [...detailed, ...keys.filter((key) => !covered.has(key) && isNamed(key))];
}

function markReplacing(diff: Diff, paths: readonly string[]): Diff {
  const replacing = new Set(paths);
  const marked = Object.entries(diff.detailedDiff ?? {}).map(([path, change]): [string, PropertyDiff] => {
    const needsMark = replacing.has(path) && !forcesReplacement(change);
    return [path, needsMark ? { ...change, kind: `${change.kind}-replace` as DiffKind } : change];
  });
  return {
    ...diff,
    replaceKeys: [...new Set(paths.map(topKey))],
    detailedDiff: diff.detailedDiff && Object.fromEntries(marked),
  };
}
