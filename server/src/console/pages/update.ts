// One update or preview, at the link that both CLIs print.
import { MASK, shownProperties, showStoredRun, type ShownProperty, type StoredRun } from "@purlin/display/pages";
import type { Call } from "../../call.js";
import type { UpdateRow } from "../../database/tables.js";
import type { Route, RouteRequest, TextQuery } from "../../http/route.js";
import { EVENTS_PER_PAGE, listEvents, type EngineEvent } from "../../stacks/events.js";
import { describeUpdate, findUpdate, type UpdateInfo } from "../../stacks/history.js";
import { findStack, type Stack } from "../../stacks/rows.js";
import { framedPage } from "../frame.js";
import { STACK_PAGE, stackLink, withQuery } from "../links.js";
import { page } from "../page-routes.js";
import { slicePage } from "../paging.js";
import { runOf, summarize, updatePath } from "../update-summary.js";

/** It bounds the memory of a page, and is two events for each of 20,000 resources. */
const MOST_EVENTS = 40_000;
const CHANGES_PER_PAGE = 100;
const LINES_PER_PAGE = 500;
/** With more changes, each starts folded. */
const MOST_UNFOLDED = 20;

const render = framedPage("update", "Stacks");

async function countEvents({ db }: Call, { id }: UpdateRow): Promise<number> {
  const query = db.selectFrom("events").select(db.fn.countAll().as("count")).where("update_id", "=", id);
  return Number((await query.executeTakeFirstOrThrow()).count);
}

async function loadEvents(call: Call, stack: Stack, row: UpdateRow): Promise<EngineEvent[]> {
  const events: EngineEvent[] = [];
  while (events.length < MOST_EVENTS) {
    const more = await listEvents(call, stack, row, events.at(-1)?.sequence);
    events.push(...more);
    if (more.length < EVENTS_PER_PAGE) break;
  }
  return events;
}

function endingOf(row: UpdateRow, { resourceChanges = {} }: UpdateInfo): StoredRun["ending"] {
  if (row.status === "running" || row.status === "not started") return undefined;
  const durationMs = (row.end_time ?? row.start_time) - row.start_time;
  return { outcome: row.status, changes: resourceChanges, durationMs };
}

function configOf({ config }: UpdateInfo): ShownProperty[] {
  const texts = Object.entries(config ?? {}).map(([key, { secret, string }]) => [key, secret ? MASK : string] as const);
  return shownProperties(Object.fromEntries(texts));
}

/** The page's script asks with `seen`, and gets 204 while there is nothing new. */
async function updatePage(
  call: Call,
  { stack: name, query: { seen, ...query } }: RouteRequest<undefined, TextQuery>,
  which: string | number,
): Promise<string | undefined> {
  const stack = await findStack(call, name);
  const row = await findUpdate(call, stack, which);
  const eventCount = await countEvents(call, row);
  const progress = `${row.status} ${eventCount}`;
  if (seen === progress) return undefined;
  const update = describeUpdate(row);
  const ending = endingOf(row, update);
  const shown = showStoredRun({ run: runOf(name, update), events: await loadEvents(call, stack, row), ending });
  const place = { path: updatePath(name, update), query };
  const changes = slicePage(shown.changes, place, { size: CHANGES_PER_PAGE, field: "changes" });
  return render(call, {
    ...summarize(name, update),
    stack: stackLink(name),
    list: update.dryRun ? { label: "Previews", path: "previews" } : { label: "History", path: "updates" },
    pollHref: !ending && withQuery(place.path, { ...query, seen: progress }),
    stateHref: row.revision !== null && withQuery(`/${name}`, { version: String(update.version) }),
    hasEvents: eventCount > 0,
    eventsLeftOut: Math.max(eventCount - MOST_EVENTS, 0),
    problems: slicePage(shown.problems, place, { field: "problems" }),
    hints: shown.hints,
    changes,
    isUnfolded: changes.items.length <= MOST_UNFOLDED,
    outputs: shown.outputs,
    log: slicePage(shown.log, place, { size: LINES_PER_PAGE, field: "log", startsAtEnd: true }),
    config: configOf(update),
    environment: shownProperties(update.environment ?? {}),
  });
}

export const updateRoutes: readonly Route[] = [
  page(`${STACK_PAGE}/updates/:version`, "reader", (call, request) => {
    return updatePage(call, request, Number(request.params.version));
  }),
  page(`${STACK_PAGE}/previews/:id`, "reader", (call, request) => updatePage(call, request, request.params.id!)),
];
