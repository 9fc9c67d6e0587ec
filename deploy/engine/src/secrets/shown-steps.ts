// A step as it may leave the engine: with every secret marked, and none in its IDs or in the paths of its changes.
import type { PropertyMap } from "@purlin/protocol/values";
import type { DetailedDiff, PropertyDiff, ReplaceReason, StepInfo } from "../events.js";
import { forcesReplacement } from "../planner/diff.js";
import { markPaths, pathUpToSecret } from "./places.js";
import type { Tracer } from "./tracer.js";

function shownDiff(detailedDiff: DetailedDiff, maps: readonly PropertyMap[]): DetailedDiff {
  const shown = new Map<string, PropertyDiff>();
  for (const [path, diff] of Object.entries(detailedDiff)) {
    const visible = pathUpToSecret(path, maps);
    const replaces = [diff, shown.get(visible) ?? diff].some(forcesReplacement);
    shown.set(visible, visible === path ? diff : { ...diff, kind: replaces ? "update-replace" : "update" });
  }
  return Object.fromEntries(shown);
}

function shownReason(reason: ReplaceReason, maps: readonly PropertyMap[]): ReplaceReason {
  if (!("paths" in reason)) return reason;
  return { ...reason, paths: [...new Set(reason.paths.map((path) => pathUpToSecret(path, maps)))] };
}

export function shownStep(step: StepInfo, tracer: Tracer): StepInfo {
  // What the program has just called secret is so in the old state too.
  const named = step.new?.additionalSecretOutputs;
  const before = step.old && named ? { ...step.old, outputs: markPaths(step.old.outputs, named) } : step.old;
  const [old, next] = [before, step.new].map((state) => state && tracer.withMaskedIds(tracer.markSaved(state)));
  const { detailedDiff, reasons, diffs, replaceKeys } = step;
  if (!detailedDiff && !reasons && !diffs) {
    return old === step.old && next === step.new ? step : { ...step, old, new: next };
  }
  const maps = [old, next].flatMap((state) => (state ? [state.inputs, state.outputs] : []));
  const shownPaths = (paths: readonly string[]): string[] => paths.map((path) => pathUpToSecret(path, maps));
  return {
    ...step,
    old,
    new: next,
    diffs: diffs && shownPaths(diffs),
    replaceKeys: replaceKeys && shownPaths(replaceKeys),
    detailedDiff: detailedDiff && shownDiff(detailedDiff, maps),
    reasons: reasons?.map((reason) => shownReason(reason, maps)),
  };
}
