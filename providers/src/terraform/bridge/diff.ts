// The provider's plan, as the engine's diff.
import type { DiffKind, DiffRequest, DiffResponseInit, PropertyDiffInit } from "@purlin/protocol/messages";
import {
  formatPropertyPath,
  getAtPath,
  isSecret,
  pathContains,
  SET_PATH_PREFIX,
  type PropertyMap,
  type PropertyPath,
} from "@purlin/protocol/values";
import type { ObjectShape } from "../schema/shapes.js";
import { findChanges, setPatterns, type Change } from "../values/changes.js";
import { sameValue } from "../values/compare.js";
import { toPropertyPath, valueAt } from "../values/paths.js";
import type { Plan } from "./calls.js";
import { withFileEdits } from "./edited-files.js";
import { configOf, type Resource } from "./resource.js";
import { loadInstanceInPlace, toOutputs } from "./saved-state.js";
import { staleOutputs } from "./stale-outputs.js";

interface Difference extends Change {
  readonly replaces: boolean;
}

/** Providers list attributes that force a replacement whether or not they change. */
export function replacementCauses(shape: ObjectShape, { prior, planned, replacePaths }: Plan): PropertyPath[] {
  const changed = replacePaths.filter((path) => {
    const [before, after] = [valueAt(shape, prior?.state ?? null, path), valueAt(shape, planned, path)];
    // A write-only value is null on both sides, so only the provider can know that it has changed.
    return after.isWriteOnly || !sameValue(before.shape, before.value, after.value);
  });
  return changed.map((path) => toPropertyPath(shape, path));
}

function differencesOf(shape: ObjectShape, plan: Plan): Difference[] {
  const causes = replacementCauses(shape, plan);
  const changes = findChanges(shape, { ...plan, prior: plan.prior?.state ?? null });
  const all = changes.map((change) => {
    const replaces = causes.some((cause) => pathContains(cause, change.path) || pathContains(change.path, cause));
    return { ...change, replaces };
  });
  if (causes[0] && !all.some(({ replaces }) => replaces)) {
    all.push({ path: causes[0], kind: "update", computed: true, replaces: true });
  }
  // What the provider leaves unknown, or only empties, is shown where nothing else explains the step.
  const known = all.filter(({ computed, isPlanned }) => !computed || isPlanned);
  if (causes.length > 0 && !known.some(({ replaces }) => replaces)) {
    return all.filter((difference) => difference.replaces || known.includes(difference));
  }
  return [known, all.filter(({ isNoise }) => !isNoise)].find(({ length }) => length > 0) ?? all;
}

/** A path into a secret would show its keys. */
function withinSight(differences: readonly Difference[], sides: readonly PropertyMap[]): Difference[] {
  const cut = differences.map((difference): Difference => {
    const { path } = difference;
    const hides = (length: number): boolean => sides.some((side) => isSecret(getAtPath(side, path.slice(0, length))));
    const length = path.findIndex((_, index) => hides(index));
    return length < 0 ? difference : { ...difference, path: path.slice(0, length), kind: "update" };
  });
  // Of those that now share a path, the last one counts.
  return cut.toSorted((left, right) => Number(left.replaces) - Number(right.replaces));
}

function topLevelKeys(differences: readonly Difference[]): string[] {
  return [...new Set(differences.map(({ path }) => String(path[0])))];
}

function toResponse(differences: readonly Difference[]): DiffResponseInit {
  const entries = differences.map(({ path, kind, replaces }): [string, PropertyDiffInit] => {
    const diffKind: DiffKind = replaces ? `${kind}Replace` : kind;
    return [formatPropertyPath(path), { kind: diffKind }];
  });
  return {
    changes: differences.length > 0 ? "some" : "none",
    diffs: topLevelKeys(differences),
    replaces: topLevelKeys(differences.filter(({ replaces }) => replaces)),
    detailedDiff: Object.fromEntries(entries),
    hasDetailedDiff: true,
    // Terraform's order, which its providers count on: the old and the new resource often are one object.
    deleteBeforeReplace: true,
  };
}

export async function diffResource(resource: Resource, request: DiffRequest): Promise<DiffResponseInit> {
  const { calls } = resource;
  const prior = await loadInstanceInPlace(calls, request.olds);
  if (prior.tainted) return toResponse([{ path: ["id"], kind: "update", computed: true, replaces: true }]);
  const config = configOf(resource, request.news, { prior: prior.state, paths: request.ignoreChanges });
  const edited = await withFileEdits(calls, prior, config, request.ignoreChanges);
  const plan = await calls.plan(edited.prior, config);
  const differences = differencesOf(calls.shape, plan);
  if (differences.length > 0) {
    const stables = [...new Set(setPatterns(calls.shape, plan.planned))].map((pattern) => SET_PATH_PREFIX + pattern);
    return { ...toResponse(withinSight(differences, [request.olds, request.news])), stables };
  }
  const stale = staleOutputs(calls.shape, request.olds, toOutputs(calls, prior.state, request.news), prior.upgraded);
  return toResponse(stale.map((key) => ({ path: [key], kind: "update", computed: false, replaces: false })));
}
