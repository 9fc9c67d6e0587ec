import { printableLine } from "@purlin/display/pages";
import { urnName, urnType, type Urn } from "@purlin/protocol/urn";
import { ORGANIZATION } from "../access/patterns.js";
import type { TextQuery } from "../http/route.js";

/** With any first part, it would also answer for unknown paths of the API. */
export const STACK_PAGE = `/:org(^${ORGANIZATION}$)/:project/:stack`;

export interface Link {
  readonly label: string;
  readonly href: string;
}

/** Leaves out the fields that are empty. */
export function withQuery(path: string, query: TextQuery): string {
  const given = Object.entries(query).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return given.length === 0 ? path : `${path}?${new URLSearchParams(given).toString()}`;
}

/** A server has one organization, so the label leaves it out. */
export function stackLink(name: string): Link {
  const parts = name.split("/");
  return { label: printableLine(parts.slice(1).join("/")), href: `/${parts.map(encodeURIComponent).join("/")}` };
}

export function resourceLink(stack: string, urn: string, version?: string): Link & { readonly type: string } {
  return {
    label: printableLine(urnName(urn as Urn) || urn),
    type: printableLine(urnType(urn as Urn)),
    href: withQuery(`/${stack}/resource`, { urn, version }),
  };
}
