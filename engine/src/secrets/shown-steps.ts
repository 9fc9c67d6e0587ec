// A step as it may leave the engine: with every secret marked, and none in its IDs or in the paths of its changes.
import type { PropertyMap } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import type { DetailedDiff, PropertyDiff, ReplaceReason, StepInfo } from "../events.js";
import { forcesReplacement } from "../planner/diff.js";
import { pathUpToSecret } from "./places.js";
import type { Tracer } from "./tracer.js";

function shownState(saved: ResourceState, tracer: Tracer): ResourceState {
  const state = tracer.markSaved(saved);
  const [id, importID] = [state.id, state.importID].map((text) => text && tracer.maskId(text, state));
  return id === state.id && importID === state.importID ? state : { ...state, id, importID };
}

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
  const old = step.old && shownState(step.old, tracer);
  const next = step.new && shownState(step.new, tracer);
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
