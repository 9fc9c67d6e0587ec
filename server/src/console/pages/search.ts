import { printableLine } from "@purlin/display/pages";
import type { Route } from "../../http/route.js";
import { searchResources } from "../../stacks/listing.js";
import { framedPage } from "../frame.js";
import { resourceLink, stackLink } from "../links.js";
import { page } from "../page-routes.js";
import { cursorPager, PAGE_SIZE } from "../paging.js";

const render = framedPage("search", "Search");

export const searchRoutes: readonly Route[] = [
  page("/search", "signed-in", async (call, { query }) => {
    const text = query.q?.trim() ?? "";
    const { items, next } = await searchResources(call, text, { after: query.after, limit: PAGE_SIZE });
    const found = items.map(({ stack, urn, id }) => {
      return { ...resourceLink(stack, urn), id: printableLine(id), stack: stackLink(stack) };
    });
    return render(call, { text, found, pager: cursorPager({ path: "/search", query }, next) });
  }),
];
