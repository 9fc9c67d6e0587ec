// The one way that a route is served: identify, authorize, validate, and then run it in a transaction.
import { isIP } from "node:net";
import { shorten } from "@purlin/support";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { ANONYMOUS, type Caller } from "../access/rights.js";
import { inTransaction, type Call } from "../call.js";
import { Refusal } from "../refusal.js";
import { SMALL_BODY_BYTES } from "./bodies.js";
import type { FailedSignIns } from "./failed-sign-ins.js";
import { refusalFor, sendRefusal } from "./failures.js";
import { authorize, identify, refuseForgedForm, stackInPath } from "./guard.js";
import { PageRefusal } from "./page-refusal.js";
import { answerOnce } from "./repeats.js";
import { Redirect, type Route, type RouteRequest } from "./route.js";
import { mapOf, text, type Schema } from "./schemas.js";

export interface Services extends Pick<Call, "db" | "keys"> {
  readonly failedSignIns: FailedSignIns;
  readonly largeBodyBytes: number;
  /** Not known until the server listens. */
  publicUrl(): string;
}

const NUMBER = { type: "string", pattern: "^\\d{1,12}$" };
const PARAMS = {
  ...mapOf({ type: "string", pattern: "^\\P{Cc}+$" }),
  properties: { version: NUMBER, revision: NUMBER },
};

const ANY_QUERY = mapOf(text);

const callers = new WeakMap<FastifyRequest, Caller>();

export const actorOf = (request: FastifyRequest): string | undefined => callers.get(request)?.actor;

function callFor({ db, keys, ...services }: Services, request: FastifyRequest): Call {
  // What a proxy passes on need not be an address, and a socket that has closed has none.
  const address = isIP(request.ip) ? request.ip : "unknown";
  return { db, keys, caller: callers.get(request) ?? ANONYMOUS, address, publicUrl: services.publicUrl() };
}

const onlyReads = ({ method }: Route): boolean => method === "GET" || method === "HEAD";

/** A schema is compiled at its first use. All at once would take longer than the rest of the start. */
function validate(request: FastifyRequest, part: "params" | "query" | "body", schema: Schema | undefined): void {
  const isValid = schema && request.compileValidationSchema(schema);
  if (!isValid || isValid(request[part])) return;
  const { instancePath = "", message, params } = isValid.errors?.[0] ?? {};
  const unknownField = typeof params?.additionalProperty === "string" ? `, such as ${params.additionalProperty}` : "";
  throw new Refusal(400, shorten(`The request is not valid: ${part}${instancePath} ${message}${unknownField}.`, 300));
}

function run(route: Route, outer: Call, raw: FastifyRequest, reply: FastifyReply): unknown {
  const params = raw.params as RouteRequest<unknown, unknown>["params"];
  const request = { stack: stackInPath(raw), params, query: raw.query, body: raw.body, raw, reply };
  validate(raw, "params", PARAMS);
  validate(raw, "query", route.query ?? ANY_QUERY);
  validate(raw, "body", route.body);
  if (route.page && !onlyReads(route)) refuseForgedForm(outer, route, raw);
  if (onlyReads(route) || route.noTransaction) return route.handle(outer, request);
  return inTransaction(outer, async (call) => {
    const work = (): unknown => route.handle(call, request);
    return route.repeatable ? answerOnce(call, raw, work) : work();
  });
}

function send(route: Route, reply: FastifyReply, result: unknown): FastifyReply {
  if (result instanceof Refusal) throw result;
  if (result instanceof Redirect) return reply.redirect(result.location, 303);
  if (result === undefined) return reply.code(204).send();
  const isHtml = route.page && typeof result === "string" && !reply.hasHeader("content-type");
  return (isHtml ? reply.type("text/html; charset=utf-8") : reply).send(result);
}

function wantsSignInPage(route: Route, request: FastifyRequest, error: unknown): boolean {
  const lacksSession = error instanceof Refusal && error.status === 401 && !request.headers.authorization;
  return lacksSession && route.page === true && route.access !== "public";
}

export function mount(app: FastifyInstance, services: Services, route: Route): void {
  app.route({
    method: route.method,
    url: route.url,
    bodyLimit: route.large ? services.largeBodyBytes : SMALL_BODY_BYTES,
    async onRequest(request) {
      const caller = await identify(callFor(services, request), route, request);
      callers.set(request, caller);
      authorize(caller, route.access, stackInPath(request));
    },
    handler: async (request, reply) => send(route, reply, await run(route, callFor(services, request), request, reply)),
    async errorHandler(error, request, reply) {
      if (wantsSignInPage(route, request, error)) {
        const next = onlyReads(route) ? request.url : "/";
        return reply.redirect(`/sign-in?next=${encodeURIComponent(next)}`, 303);
      }
      const call = callFor(services, request);
      const refusal = await refusalFor(error, call, request, services.failedSignIns);
      if (!(refusal instanceof PageRefusal)) return sendRefusal(reply, refusal, route.page === true);
      return send(route, reply.code(refusal.status), await refusal.draw(call, refusal.message));
    },
  });
}
