// A route says who may call it and what it takes. `mount.ts` enforces both before its handler runs.
import { LOCK_HEADER, type Role } from "@purlin/state/service-api";
import type { FastifyReply, FastifyRequest } from "fastify";
import type { Call } from "../call.js";
import type { Schema } from "./schemas.js";

export const STACK = "/api/stacks/:org/:project/:stack";

/**
 * - A role: that role on the stack which the path names by `:org`, `:project` and `:stack`.
 * - `any-deployer`, `any-admin`: that role on some stack. The handler checks the rest.
 * - `signed-in`: any live token or session. The handler shows only what the caller may see.
 * - `server-admin`: `admin` on every stack.
 * - `lease`: the lease of the update that the path names by `:update`.
 */
export type Access = Role | "any-deployer" | "any-admin" | "signed-in" | "server-admin" | "lease" | "public";

export interface RouteRequest<Body, Query> {
  /** `ORG/PROJECT/STACK`, if the path names a stack. */
  readonly stack: string;
  readonly params: Readonly<Record<string, string>>;
  readonly query: Query;
  readonly body: Body;
  readonly raw: FastifyRequest;
  /** For headers and cookies. Give the answer as the result, so that it is sent after the commit. */
  readonly reply: FastifyReply;
}

export interface Route<Body = unknown, Query = unknown> {
  readonly method: "GET" | "HEAD" | "POST" | "PUT" | "PATCH" | "DELETE";
  readonly url: string;
  readonly access: Access;
  /** For a browser: it takes a session's cookie, a text result is HTML, and a form needs `formToken` as `csrf`. */
  readonly page?: boolean;
  readonly body?: Schema;
  /** Every field is a text. By default, any are taken. */
  readonly query?: Schema;
  /** Its body may be as large as a state. */
  readonly large?: boolean;
  /** A repeat with the same idempotency key gets the first answer, which is stored and so must hold no secret. */
  readonly repeatable?: boolean;
  /** All but `GET` and `HEAD` run in a transaction, unless they wait for another host or write one row at most. */
  readonly noTransaction?: boolean;
  /** Nothing gives 204. */
  handle(call: Call, request: RouteRequest<Body, Query>): unknown;
}

export type TextQuery = Readonly<Record<string, string | undefined>>;

export function route<Body = undefined, Query = TextQuery>(definition: Route<Body, Query>): Route {
  return definition;
}

/** A handler's result that sends a browser elsewhere. */
export class Redirect {
  constructor(readonly location: string) {}
}

/** What a form of the caller's session must send as its field `csrf`. */
export function formToken({ keys, caller }: Pick<Call, "keys" | "caller">): string {
  return keys.sign("form", caller.sessionId ?? "");
}

export function lockIdOf({ raw }: Pick<RouteRequest<unknown, unknown>, "raw">): string | undefined {
  return raw.headers[LOCK_HEADER] as string | undefined;
}
