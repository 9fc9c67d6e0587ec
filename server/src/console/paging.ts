import type { TextQuery } from "../http/route.js";
import { withQuery, type Link } from "./links.js";

export const PAGE_SIZE = 50;

export interface Pager {
  readonly back?: Link;
  readonly forward?: Link;
  readonly position?: string;
}

/** The page that is being shown. */
export interface Place {
  readonly path: string;
  readonly query: TextQuery;
}

export interface Paged<Item> {
  readonly items: readonly Item[];
  readonly pager?: Pager;
}

interface Slicing {
  readonly size?: number;
  /** The field of the query, where a page has two lists. It is also the ID of the list. */
  readonly field?: string;
  readonly startsAtEnd?: boolean;
}

export function pageNumber(text: string | undefined): number | undefined {
  return /^[1-9]\d{0,6}$/.test(text ?? "") ? Number(text) : undefined;
}

function linkTo({ path, query }: Place, label: string, changes: TextQuery, anchor = ""): Link {
  return { label, href: withQuery(path, { ...query, ...changes }) + anchor };
}

/** For a list that is all in memory. A number past its end gives the last page. */
export function slicePage<Item>(all: readonly Item[], place: Place, slicing: Slicing = {}): Paged<Item> {
  const { size = PAGE_SIZE, field = "page", startsAtEnd = false } = slicing;
  const last = Math.ceil(all.length / size);
  if (last <= 1) return { items: all };
  const page = Math.min(pageNumber(place.query[field]) ?? (startsAtEnd ? last : 1), last);
  const start = (page - 1) * size;
  const items = all.slice(start, start + size);
  const step = (label: string, to: number): Link | undefined =>
    to >= 1 && to <= last ? linkTo(place, label, { [field]: String(to) }, slicing.field && `#${field}`) : undefined;
  const position = `${start + 1} to ${start + items.length} of ${all.length}`;
  return { items, pager: { back: step("Previous", page - 1), forward: step("Next", page + 1), position } };
}

/** For a query that goes on from the `next` of the page before. */
export function cursorPager(place: Place, next: string | undefined): Pager | undefined {
  const back = place.query.after ? linkTo(place, "First page", { after: undefined }) : undefined;
  const forward = next ? linkTo(place, "Next", { after: next }) : undefined;
  return back || forward ? { back, forward } : undefined;
}

/** For a list by time, of unknown length. */
export function historyPager(place: Place, page: number, hasMore: boolean): Pager | undefined {
  const back = page > 1 ? linkTo(place, "Newer", { page: String(page - 1) }) : undefined;
  const forward = hasMore ? linkTo(place, "Older", { page: String(page + 1) }) : undefined;
  return back || forward ? { back, forward } : undefined;
}
