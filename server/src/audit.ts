// The record of who did what. An entry shares the transaction of its deed, so neither exists without the other.
import type { AuditEntry, AuditQuery, List } from "@purlin/state/service-api";
import { EVERY_STACK, parsePattern } from "./access/patterns.js";
import { hasRole, matchesPattern, whereRole } from "./access/rights.js";
import { AUDIT_ACTIONS, type AuditAction } from "./audit-actions.js";
import type { Call } from "./call.js";
import { endOfPrefix, storable } from "./database/values.js";
import { Refusal } from "./refusal.js";
import { toRfc3339 } from "./time.js";

const DEFAULT_PAGE = 100;
const LARGEST_PAGE = 1000;

export async function audit(
  { db, caller, address }: Pick<Call, "db" | "caller" | "address">,
  action: AuditAction,
  stack?: string,
  details: Readonly<Record<string, unknown>> = {},
): Promise<void> {
  const who = { actor: storable(caller.actor), token_id: caller.tokenId, address };
  const what = { action, stack, details: JSON.stringify(details) };
  await db
    .insertInto("audit")
    .values({ time: Date.now(), ...who, ...what })
    .execute();
}

function parseTime(text: string): number {
  const time = Date.parse(text);
  if (Number.isNaN(time)) throw new Refusal(400, "A time looks like 2026-01-31 or 2026-01-31T12:00:00Z.");
  return time;
}

/** A misspelt action would read as "nobody did that". */
function checkAction(prefix: string): void {
  if (AUDIT_ACTIONS.some((action) => action.startsWith(prefix))) return;
  throw new Refusal(400, `The log has no such action. Use one of these, or its start: ${AUDIT_ACTIONS.join(", ")}.`);
}

/** An administrator of some stacks sees the entries about those. */
export async function listAudit({ db, caller }: Call, filter: AuditQuery): Promise<List<AuditEntry>> {
  const { actor, action, stack, since, until, after } = filter;
  const limit = Math.min(filter.limit || DEFAULT_PAGE, LARGEST_PAGE);
  if (after && !/^\d{1,15}$/.test(after)) throw new Refusal(400, "`after` is the `next` of the page before.");
  if (action) checkAction(action);
  let query = db.selectFrom("audit").selectAll().orderBy("id", "desc");
  if (!hasRole(caller, "admin", EVERY_STACK)) query = query.where(whereRole(caller, "admin", "stack"));
  if (actor) query = query.where("actor", "=", storable(actor));
  if (action) query = query.where("action", ">=", action).where("action", "<", endOfPrefix(action));
  if (stack) query = query.where(matchesPattern("stack", parsePattern(stack)));
  if (since) query = query.where("time", ">=", parseTime(since));
  if (until) query = query.where("time", "<", parseTime(until));
  if (after) query = query.where("id", "<", Number(after));
  const rows = await query.limit(limit + 1).execute();
  const items = rows.slice(0, limit).map((row): AuditEntry => ({
    id: row.id,
    time: toRfc3339(row.time),
    actor: row.actor,
    token: row.token_id ?? undefined,
    action: row.action,
    stack: row.stack ?? undefined,
    address: row.address,
    details: JSON.parse(row.details) as AuditEntry["details"],
  }));
  return { items, next: rows.length > limit ? String(items.at(-1)!.id) : undefined };
}
