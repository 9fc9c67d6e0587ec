import { printableLine } from "@purlin/display/pages";
import type { AuditEntry } from "@purlin/state/service-api";
import { listAudit } from "../../audit.js";
import type { Call } from "../../call.js";
import { showingRefusal } from "../../http/page-refusal.js";
import type { Route, TextQuery } from "../../http/route.js";
import { framedPage } from "../frame.js";
import { stackLink } from "../links.js";
import { momentOf } from "../moments.js";
import { page } from "../page-routes.js";
import { cursorPager, PAGE_SIZE } from "../paging.js";

const render = framedPage("audit", "Audit");

function rowOf({ time, actor, action, stack, address, details }: AuditEntry): object {
  const facts = Object.entries(details).map(([name, value]) => {
    return { name, text: printableLine(typeof value === "string" ? value : JSON.stringify(value)) };
  });
  return {
    time: momentOf(time),
    actor: printableLine(actor),
    action,
    isRefusal: action === "refusal",
    stack: stack && stackLink(stack),
    address,
    facts,
  };
}

async function auditPage(call: Call, query: TextQuery, filter: TextQuery): Promise<string> {
  const { items, next } = await listAudit(call, { ...filter, after: query.after, limit: PAGE_SIZE });
  return render(call, {
    filter,
    isFiltered: Object.values(filter).some(Boolean),
    entries: items.map(rowOf),
    pager: cursorPager({ path: "/audit", query }, next),
  });
}

export const auditRoutes: readonly Route[] = [
  page("/audit", "any-admin", (call, { query }) => {
    const { actor, action, stack, since, until } = query;
    const filter = { actor, action, stack, since, until };
    return showingRefusal(
      (after, problem) => render(after, { filter, problem }),
      () => auditPage(call, query, filter),
    );
  }),
];
