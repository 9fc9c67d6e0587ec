import { printableLine } from "@purlin/display/pages";
import type { AuditEntry } from "@purlin/state/service-api";
import { listAudit } from "../../audit.js";
import type { Route } from "../../http/route.js";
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

export const auditRoutes: readonly Route[] = [
  page("/audit", "any-admin", async (call, { query }) => {
    const { actor, action, stack, since, until, after } = query;
    const filter = { actor, action, stack, since, until };
    const { items, next } = await listAudit(call, { ...filter, after, limit: PAGE_SIZE });
    return render(call, {
      filter,
      isFiltered: Object.values(filter).some(Boolean),
      entries: items.map(rowOf),
      pager: cursorPager({ path: "/audit", query }, next),
    });
  }),
];
