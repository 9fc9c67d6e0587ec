import { route, type Access, type Route, type TextQuery } from "../http/route.js";
import type { Schema } from "../http/schemas.js";

export function page(url: string, access: Access, handle: Route<undefined, TextQuery>["handle"]): Route {
  return route({ method: "GET", url, access, page: true, handle });
}

/** `mount.ts` refuses one that did not come from a page of the caller's session. */
export function form<Body>(url: string, access: Access, body: Schema, handle: Route<Body>["handle"]): Route {
  return route<Body, unknown>({ method: "POST", url, access, page: true, body, handle });
}
