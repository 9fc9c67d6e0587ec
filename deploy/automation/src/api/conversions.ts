// From internal results to the public shapes.
import type { ConfigEntry } from "../config/index.js";
import { stackHistory, type HistoryOptions } from "../recovery/history.js";
import type { StackOutput } from "../stacks/outputs.js";
import type { StackSession } from "../workspace/index.js";
import type { OutputMap, UpdateKind, UpdateResult, UpdateSummary } from "./results.js";
import type { ConfigMap } from "./settings.js";

export function toConfigMap(entries: Readonly<Record<string, ConfigEntry>>): ConfigMap {
  const pairs = Object.entries(entries).map(([key, entry]) => [key, { value: "[secret]", ...entry }]);
  return Object.fromEntries(pairs) as ConfigMap;
}

export function toOutputMap(outputs: ReadonlyMap<string, StackOutput>): OutputMap {
  return Object.fromEntries(outputs);
}

/** As in Pulumi, secrets in the config are shown unless `showSecrets` is false. */
export async function readHistory(session: StackSession, options: HistoryOptions): Promise<UpdateSummary[]> {
  const entries = await stackHistory(session, { ...options, showSecrets: options.showSecrets ?? true });
  return entries.map((entry) => ({
    ...entry,
    kind: entry.kind as UpdateKind,
    result: entry.result as UpdateResult,
    config: toConfigMap(entry.config),
    startTime: new Date(entry.startTime),
    endTime: new Date(entry.endTime),
  }));
}
