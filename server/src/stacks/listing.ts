// Lists across stacks. Each holds only what the caller may read, and costs what its page does.
import { urnName, type Urn } from "@purlin/protocol/urn";
import type { List, StackReferences } from "@purlin/state/service-api";
import { sql, type Expression, type SqlBool } from "kysely";
import { hasRole, matchesPattern, whereRole } from "../access/rights.js";
import type { Call } from "../call.js";
import type { UpdateStatus } from "../database/tables.js";
import { endOfPrefix, storable } from "../database/values.js";
import { toTerm } from "./resource-index.js";
import { tagsOf, type Stack, type Tags } from "./rows.js";

const DEFAULT_PAGE = 50;
const LARGEST_PAGE = 500;
const FEW_STACKS = 20;

export interface PageQuery {
  /** The `next` of the page before. */
  readonly after?: string;
  readonly limit?: number;
}

export interface StackSummary {
  readonly id: string;
  readonly name: string;
  readonly tags: Tags;
  readonly resourceCount: number;
  readonly lastUpdate?: {
    readonly version: number;
    readonly kind: string;
    readonly status: UpdateStatus;
    readonly actor: string;
    /** Milliseconds since 1970. */
    readonly time: number;
  };
}

export interface FoundResource {
  readonly stack: string;
  readonly urn: string;
  readonly name: string;
  readonly type: string;
  readonly id: string;
}

const pageSize = ({ limit }: PageQuery): number => Math.min(limit || DEFAULT_PAGE, LARGEST_PAGE);

/** By name. `pattern` has three parts. */
export async function listStacks(
  { db, caller }: Call,
  filter: PageQuery & { readonly pattern?: string },
): Promise<List<StackSummary>> {
  const size = pageSize(filter);
  let query = db
    .selectFrom("stacks")
    .leftJoin("updates", "updates.id", "stacks.last_update")
    .select(["stacks.id", "name", "tags", "resource_count", "updates.version", "kind", "status", "actor"])
    .select(["start_time", "end_time"])
    .where(whereRole(caller, "reader", "name"))
    .where("name", ">", storable(filter.after ?? ""));
  if (filter.pattern) query = query.where(matchesPattern("name", filter.pattern));
  const rows = await query
    .orderBy("name")
    .limit(size + 1)
    .execute();
  const items = rows.slice(0, size).map((row): StackSummary => {
    const { version, kind, status, actor } = row;
    const time = (row.end_time ?? row.start_time)!;
    const lastUpdate = status ? { version: version!, kind: kind!, status, actor: actor!, time } : undefined;
    return { id: row.id, name: row.name!, tags: tagsOf(row), resourceCount: row.resource_count, lastUpdate };
  });
  return { items, next: rows.length > size ? items.at(-1)!.name : undefined };
}

/** A resource that several of its terms find is listed at the first. */
function isFirstMatch(prefix: string): Expression<SqlBool> {
  return sql`not exists (
    select 1 from search_terms as other
    where other.resource = search_terms.resource and other.term >= ${prefix} and other.term < search_terms.term)`;
}

/** Someone who may read few stacks is served from those, and not by passing over the matches in all others. */
async function stacksIfFew(call: Call): Promise<string[] | undefined> {
  if (hasRole(call.caller, "reader")) return undefined;
  const { items, next } = await listStacks(call, { limit: FEW_STACKS });
  return next === undefined ? items.map(({ id }) => id) : undefined;
}

/** Finds resources whose name, type or ID starts with `text`, or has a word near its end that does. Case is ignored. */
export async function searchResources(call: Call, text: string, page: PageQuery): Promise<List<FoundResource>> {
  const prefix = toTerm(text.trim());
  if (!prefix) return { items: [] };
  const size = pageSize(page);
  const [afterKey = "", ...afterTerm] = storable(page.after ?? "").split(" ");
  const start = afterTerm.length > 0 ? afterTerm.join(" ") : prefix;
  const fewStacks = await stacksIfFew(call);
  if (fewStacks?.length === 0) return { items: [] };
  const rows = await call.db
    .selectFrom("search_terms")
    .innerJoin("resources", "resources.key", "search_terms.resource")
    .innerJoin("stacks", "stacks.id", "resources.stack_id")
    .select(["term", "resource", "name", "urn", "type", "resources.id"])
    .where(sql<boolean>`(term, resource) > (${start}, ${afterKey})`)
    .where("term", "<", endOfPrefix(prefix))
    .where(isFirstMatch(prefix))
    .where((row) => (fewStacks ? row("resources.stack_id", "in", fewStacks) : whereRole(call.caller, "reader", "name")))
    .orderBy("term")
    .orderBy("resource")
    .limit(size + 1)
    .execute();
  const shown = rows.slice(0, size);
  const items = shown.map(({ name, urn, type, id }) => ({ stack: name!, urn, name: urnName(urn as Urn), type, id }));
  const last = shown.at(-1);
  return { items, next: last && rows.length > size ? `${last.resource} ${last.term}` : undefined };
}

/** For each of `stacks`, by its name. */
export async function referencesOf(
  { db, caller }: Call,
  stacks: readonly Pick<Stack, "id" | "name">[],
): Promise<Map<string, StackReferences>> {
  if (stacks.length === 0) return new Map();
  const links = db
    .selectFrom("stack_references")
    .innerJoin("stacks", "stacks.id", "stack_references.stack_id")
    .select(["name as reader", "target"])
    .where("name", "is not", null);
  const [ids, names] = [stacks.map(({ id }) => id), stacks.map(({ name }) => name)];
  const outgoing = await links.where("stack_id", "in", ids).execute();
  const incoming = await links.where("target", "in", names).execute();
  const readable = (all: readonly string[]): string[] => all.filter((name) => hasRole(caller, "reader", name)).sort();
  const referencesFor = (name: string): StackReferences => {
    const targets = outgoing.filter(({ reader }) => reader === name).map(({ target }) => target);
    const readers = incoming.filter(({ target }) => target === name).map(({ reader }) => reader!);
    const readBy = readable(readers);
    return { reads: readable(targets), readBy, hiddenReaders: readers.length - readBy.length };
  };
  return new Map(names.map((name) => [name, referencesFor(name)]));
}
