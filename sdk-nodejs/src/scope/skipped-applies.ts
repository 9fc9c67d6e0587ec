// Tells the engine when an `apply` does not run, so that it does not take a resource inside it for dropped.
import {
  mayDeclareResources,
  POSTPONED_APPLY_FEATURE,
  POSTPONED_APPLY_FUNCTION,
  SKIPPED_APPLY_FEATURE,
  SKIPPED_APPLY_FUNCTION,
} from "@purlin/protocol/values";
import { scopeOf } from "./current.js";
import type { Scope } from "./scope.js";
import { currentStore } from "./store.js";
import { Task } from "./work.js";

const LEFT_OUT = Symbol.for("purlin.leftOutResources.v1");
const TOLD = Symbol.for("purlin.toldOfSkippedApply.v1");
const TOLD_OF_POSTPONED = Symbol.for("purlin.toldOfPostponedApply.v1");

function leftOutIn(scope: Scope): Set<object> {
  return scope.local(LEFT_OUT, () => new Set<object>());
}

/** The engine has not made this resource, because the run's targets leave it out. */
export function noteLeftOut(scope: Scope, resource: object): void {
  leftOutIn(scope).add(resource);
}

/** `sources` are the resources that the unknown value comes from. */
export function noteSkippedApply(sources: ReadonlySet<object>, callback: (value: never) => unknown): void {
  const scope = scopeOf(currentStore());
  if (!scope || scope.isMocked) return;
  // Most of what a preview skips will run in the update.
  const isPreview = scope.store.settings.options.dryRun === true;
  if (!isPreview || comesFromLeftOut(scope, sources)) {
    void scope.local(TOLD, () => tellEngine(scope, SKIPPED_APPLY_FEATURE, SKIPPED_APPLY_FUNCTION));
  } else if (mayDeclareResources(callback)) {
    void scope.local(TOLD_OF_POSTPONED, () => tellEngine(scope, POSTPONED_APPLY_FEATURE, POSTPONED_APPLY_FUNCTION));
  }
}

function comesFromLeftOut(scope: Scope, sources: ReadonlySet<object>): boolean {
  const leftOut = leftOutIn(scope);
  return leftOut.size > 0 && [...sources].some((source) => leftOut.has(source));
}

function tellEngine(scope: Scope, feature: string, tok: string): Promise<void> {
  const telling = scope.work.during(new Task("a skipped apply"), async () => {
    if (await scope.supports(feature)) await scope.callMonitor((monitor) => monitor.invoke({ tok }));
  });
  // An engine that cannot be reached deletes nothing.
  return telling.catch(() => {});
}
