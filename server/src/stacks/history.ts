import type { WireRecord, WireUpdate } from "@purlin/state/service-api";
import type { Call } from "../call.js";
import type { UpdateRow, UpdateStatus } from "../database/tables.js";
import { storable } from "../database/values.js";
import { newId } from "../ids.js";
import { Refusal } from "../refusal.js";
import { SECOND, toSeconds } from "../time.js";
import { changeStack, type Stack } from "./rows.js";

/** Pulumi's names. It has none for an update that was cancelled. */
const RESULTS: Readonly<Record<UpdateStatus, string>> = {
  "not started": "not-started",
  running: "in-progress",
  succeeded: "succeeded",
  failed: "failed",
  cancelled: "failed",
};

export interface UpdateInfo extends WireUpdate {
  readonly updateID: string;
  readonly status: UpdateStatus;
  readonly dryRun: boolean;
  readonly actor: string;
}

export interface Page {
  readonly pageSize?: number;
  /** Counted from 1. */
  readonly page?: number;
}

function parseOptional<Value>(json: string | null): Value | undefined {
  return json === null ? undefined : (JSON.parse(json) as Value);
}

/** A preview has version 0. */
export function describeUpdate(row: UpdateRow): UpdateInfo {
  return {
    updateID: row.id,
    version: row.version ?? 0,
    kind: row.kind,
    dryRun: row.dry_run === 1,
    status: row.status,
    result: RESULTS[row.status],
    actor: row.actor,
    startTime: toSeconds(row.start_time),
    endTime: toSeconds(row.end_time ?? 0),
    message: row.message,
    environment: parseOptional(row.environment),
    config: parseOptional(row.config),
    resourceChanges: parseOptional(row.resource_changes),
  };
}

/** Newest first. With `dryRun`, the previews instead. */
export async function listUpdates({ db }: Call, stack: Stack, page: Page, dryRun = false): Promise<UpdateInfo[]> {
  const ofStack = db.selectFrom("updates").selectAll().where("stack_id", "=", stack.id);
  let query = dryRun
    ? ofStack.where("dry_run", "=", 1).where("status", "!=", "not started").orderBy("start_time", "desc")
    : ofStack.where("version", "is not", null).orderBy("version", "desc");
  if (page.pageSize) query = query.limit(page.pageSize).offset(((page.page || 1) - 1) * page.pageSize);
  return (await query.execute()).map(describeUpdate);
}

/** By its ID, or by its version. */
export async function findUpdate({ db }: Call, stack: Stack, which: string | number): Promise<UpdateRow> {
  const ofStack = db.selectFrom("updates").selectAll().where("stack_id", "=", stack.id);
  const query = typeof which === "string" ? ofStack.where("id", "=", which) : ofStack.where("version", "=", which);
  const row = await query.executeTakeFirst();
  if (!row) throw new Refusal(404, `Stack ${stack.name} has no update ${which}.`);
  return row;
}

/** An import of state has no config, and does not hide the one before. */
export async function latestConfig({ db }: Call, stack: Stack): Promise<WireUpdate["config"]> {
  const row = await db
    .selectFrom("updates")
    .select("config")
    .where("stack_id", "=", stack.id)
    .where("version", "is not", null)
    .where("config", "is not", null)
    .orderBy("version", "desc")
    .limit(1)
    .executeTakeFirst();
  return parseOptional(row?.config ?? null);
}

/** Each different config that an update of the stack has run with. */
export async function configsOf({ db }: Call, stack: Stack): Promise<WireUpdate["config"][]> {
  const rows = await db
    .selectFrom("updates")
    .select("config")
    .distinct()
    .where("stack_id", "=", stack.id)
    .where("version", "is not", null)
    .execute();
  return rows.map(({ config }) => parseOptional(config));
}

export function newUpdateRow(
  { caller }: Call,
  stack: Stack,
  record: Omit<WireRecord, "result" | "startTime">,
): UpdateRow {
  return {
    id: newId(),
    stack_id: stack.id,
    version: null,
    kind: record.kind,
    dry_run: 0,
    status: "not started",
    actor: storable(caller.actor),
    token_id: caller.tokenId ?? "",
    message: storable(record.message ?? ""),
    environment: JSON.stringify(record.environment ?? {}),
    config: record.config ? JSON.stringify(record.config) : null,
    resource_changes: record.resourceChanges ? JSON.stringify(record.resourceChanges) : null,
    start_time: Date.now(),
    end_time: null,
    revision: null,
    lock_id: null,
    lease_expires: null,
    completed_by_client: 0,
  };
}

/** Adds an update that is already over, and gives its ID. `revision` is the state that it left. */
export async function addFinishedUpdate(
  call: Call,
  stack: Stack,
  record: WireRecord & Partial<WireUpdate>,
  revision: number | null = stack.revision,
): Promise<string> {
  const { version = stack.version + 1, endTime = toSeconds(Date.now()) } = record;
  const row: UpdateRow = {
    ...newUpdateRow(call, stack, record),
    version,
    revision,
    status: record.result === "succeeded" ? "succeeded" : "failed",
    start_time: record.startTime * SECOND,
    end_time: endTime * SECOND,
  };
  await call.db.insertInto("updates").values(row).execute();
  await changeStack(call, stack, { version, last_update: row.id });
  return row.id;
}

export function recordOfNow(kind: string): WireRecord {
  return { kind, result: "succeeded", startTime: toSeconds(Date.now()) };
}
