import { printableLine } from "@purlin/display/pages";
import type { List, StackReferences } from "@purlin/state/service-api";
import { hasRoleSomewhere } from "../../access/rights.js";
import type { Call } from "../../call.js";
import type { Route, TextQuery } from "../../http/route.js";
import { listStacks, referencesOf, type StackSummary } from "../../stacks/listing.js";
import { framedPage } from "../frame.js";
import { stackLink } from "../links.js";
import { momentOf } from "../moments.js";
import { page } from "../page-routes.js";
import { cursorPager, PAGE_SIZE } from "../paging.js";
import { statusBadge, updateTitle } from "../update-summary.js";

const MOST_LINKS = 4;
const PART_OF_A_NAME = /^[\w./-]{0,200}$/;

const render = framedPage("stacks", "Stacks");

async function findStacks(call: Call, { name = "", after }: TextQuery): Promise<List<StackSummary>> {
  const part = name.trim();
  if (!PART_OF_A_NAME.test(part)) return { items: [] };
  return listStacks(call, { after, limit: PAGE_SIZE, pattern: part ? `*/*${part}*` : undefined });
}

function someOf(names: readonly string[], hidden = 0): object | undefined {
  const links = names.slice(0, MOST_LINKS).map(stackLink);
  const more = names.length - links.length + hidden;
  return links.length + more > 0 ? { links, more } : undefined;
}

function rowOf({ name, resourceCount, lastUpdate: last }: StackSummary, references: StackReferences): object {
  return {
    ...stackLink(name),
    resourceCount,
    reads: someOf(references.reads),
    readBy: someOf(references.readBy, references.hiddenReaders),
    last: last && {
      title: updateTitle(last),
      href: `/${name}/updates/${last.version}`,
      badge: statusBadge(last.status),
      actor: printableLine(last.actor),
      time: momentOf(last.time),
    },
  };
}

export const stackListRoutes: readonly Route[] = [
  page("/", "signed-in", async (call, { query }) => {
    const { items, next } = await findStacks(call, query);
    const references = await referencesOf(call, items);
    return render(call, {
      filter: query.name,
      stacks: items.map((stack) => rowOf(stack, references.get(stack.name)!)),
      pager: cursorPager({ path: "/", query }, next),
      hasNoRole: !hasRoleSomewhere(call.caller, "reader"),
      url: call.publicUrl,
    });
  }),
];
