import type { Call } from "../call.js";
import { showingRefusal } from "../http/page-refusal.js";
import { route, type Access, type Route, type TextQuery } from "../http/route.js";
import type { Schema } from "../http/schemas.js";

export function page(url: string, access: Access, handle: Route<undefined, TextQuery>["handle"]): Route {
  return route({ method: "GET", url, access, page: true, handle });
}

/** Why a form was refused, and what was in it. */
export interface Refused<Body> {
  readonly problem?: string;
  readonly typed?: Body;
}

/** A handler whose refusals are shown on the page that `draw` gives. */
export function backOnRefusal<Body>(
  draw: (call: Call, query: TextQuery, refused: Refused<Body>) => Promise<string>,
  handle: Route<Body>["handle"],
): Route<Body>["handle"] {
  return (call, request) =>
    showingRefusal(
      (after, problem) => draw(after, {}, { problem, typed: request.body }),
      () => handle(call, request),
    );
}

/** `mount.ts` refuses one that did not come from a page of the caller's session. */
export function form<Body>(url: string, access: Access, body: Schema, handle: Route<Body>["handle"]): Route {
  return route<Body, unknown>({ method: "POST", url, access, page: true, body, handle });
}
