import type { Route } from "../../http/route.js";
import { listUpdates } from "../../stacks/history.js";
import { findStack } from "../../stacks/rows.js";
import { framedPage } from "../frame.js";
import { STACK_PAGE } from "../links.js";
import { page } from "../page-routes.js";
import { historyPager, pageNumber } from "../paging.js";
import { stackHeading } from "../stack-heading.js";
import { summarize } from "../update-summary.js";

const UPDATES_PER_PAGE = 25;

const render = framedPage("history", "Stacks");

function listOf(kind: "updates" | "previews"): Route {
  const isPreviews = kind === "previews";
  const tab = isPreviews ? "Previews" : "History";
  return page(`${STACK_PAGE}/${kind}`, "reader", async (call, { stack: name, query }) => {
    const stack = await findStack(call, name);
    const number = pageNumber(query.page) ?? 1;
    const updates = await listUpdates(call, stack, { page: number, pageSize: UPDATES_PER_PAGE }, isPreviews);
    const following = await listUpdates(call, stack, { page: number * UPDATES_PER_PAGE + 1, pageSize: 1 }, isPreviews);
    return render(call, {
      kind,
      tab,
      command: isPreviews ? "purlin preview" : "purlin up",
      heading: await stackHeading(call, stack, tab),
      updates: updates.map((update) => summarize(name, update)),
      pager: historyPager({ path: `/${name}/${kind}`, query }, number, following.length > 0),
    });
  });
}

export const historyRoutes: readonly Route[] = [listOf("updates"), listOf("previews")];
