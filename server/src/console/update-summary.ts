// What lists and headings say of an update.
import { countsOf, formatDuration, printableLine, type RunInfo } from "@purlin/display/pages";
import type { UpdateStatus } from "../database/tables.js";
import type { UpdateInfo } from "../stacks/history.js";
import { SECOND } from "../time.js";
import { momentOf } from "./moments.js";

const RUN_KINDS = new Map<string, RunInfo["kind"]>([
  ["refresh", "refresh"],
  ["destroy", "destroy"],
  ["resource-import", "import"],
]);

const KIND_WORDS = new Map([
  ["preview", "update"],
  ["import", "state import"],
  ["resource-import", "import"],
]);

const STATUS_LOOKS: Readonly<Record<UpdateStatus, { colour: string; sign: string }>> = {
  "not started": { colour: "dim", sign: "○" },
  running: { colour: "cyan", sign: "●" },
  succeeded: { colour: "green", sign: "✓" },
  failed: { colour: "red", sign: "✕" },
  cancelled: { colour: "yellow", sign: "■" },
};

export function statusBadge(status: UpdateStatus): object {
  return { ...STATUS_LOOKS[status], word: status };
}

export function runOf(stack: string, { kind, dryRun }: UpdateInfo): RunInfo {
  return { kind: RUN_KINDS.get(kind) ?? "update", dryRun, stack: stack.slice(stack.lastIndexOf("/") + 1) };
}

/** Such as `Refresh #12` or `Preview of destroy`. */
export function updateTitle({ kind, version, dryRun }: { kind: string; version: number; dryRun?: boolean }): string {
  const words = printableLine(KIND_WORDS.get(kind) ?? kind);
  return dryRun ? `Preview of ${words}` : `${words.replace(/^./, (first) => first.toUpperCase())} #${version}`;
}

export function updatePath(stack: string, { dryRun, updateID, version }: UpdateInfo): string {
  return dryRun ? `/${stack}/previews/${updateID}` : `/${stack}/updates/${version}`;
}

export function summarize(stack: string, update: UpdateInfo): object {
  const { startTime, endTime } = update;
  const seconds = Math.max(endTime - startTime, 1);
  return {
    title: updateTitle(update),
    href: updatePath(stack, update),
    badge: statusBadge(update.status),
    actor: printableLine(update.actor),
    message: printableLine(update.message || update.environment?.["git.subject"] || ""),
    started: momentOf(startTime * SECOND),
    duration: endTime > 0 && formatDuration(seconds * SECOND).replace(".0", ""),
    counts: countsOf(runOf(stack, update), update.resourceChanges ?? {}),
  };
}
