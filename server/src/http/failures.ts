// From any error to an answer, and from a refusal to the audit log.
import type { ErrorBody } from "@purlin/state/service-api";
import { errorCode, isValidName, messageOf, shorten } from "@purlin/support";
import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";
import { audit } from "../audit.js";
import type { Call } from "../call.js";
import { errorPage } from "../console/plain-pages.js";
import { Refusal } from "../refusal.js";
import { tooManyFailures, type FailedSignIns } from "./failed-sign-ins.js";
import { stackInPath } from "./guard.js";

/** The database is down, is starting or is busy. The classes are PostgreSQL's. */
const PASSING = /^(ECONN|EPIPE|ETIMEDOUT|SQLITE_BUSY|08|40|53|57)|connection|timeout/i;

function toRefusal(error: unknown, request: FastifyRequest): Refusal {
  if (error instanceof Refusal) return error;
  const { statusCode = 500, stack } = error as FastifyError;
  if (statusCode >= 400 && statusCode < 500) return new Refusal(statusCode, shorten(messageOf(error), 300));
  // The other fields of a database's error may quote a row.
  request.log.error({ code: errorCode(error), stack }, "request failed");
  if (PASSING.test(errorCode(error) ?? messageOf(error))) return new Refusal(503, "The database did not answer.");
  return new Refusal(500, `The server failed. Its log has the cause, under the request ID ${request.id}.`);
}

async function recordRefusal(call: Call, request: FastifyRequest, { status, message }: Refusal): Promise<void> {
  const stack = stackInPath(request);
  const withoutConstraint = request.routeOptions.url?.replace(/\(.*\)/, "");
  const details = { status, route: `${request.method} ${withoutConstraint}`, message };
  await audit(call, "refusal", stack.split("/").every(isValidName) ? stack : undefined, details);
}

export function sendRefusal(reply: FastifyReply, { status, message, extras }: Refusal, isPage: boolean): FastifyReply {
  // Closing at once could lose the answer while the client is still sending.
  reply.code(status).removeHeader("connection").removeHeader("content-encoding");
  if (status === 429) reply.header("retry-after", "60");
  if (isPage) return reply.type("text/html; charset=utf-8").send(errorPage({ status, message }));
  return reply.type("application/json").send({ code: status, message, ...extras } satisfies ErrorBody);
}

export async function refusalFor(
  error: unknown,
  call: Call,
  request: FastifyRequest,
  failedSignIns: FailedSignIns,
): Promise<Refusal> {
  const refusal = toRefusal(error, request);
  if (refusal.status !== 401 && refusal.status !== 403) return refusal;
  const isKnown = call.caller.tokenId !== undefined && refusal.status === 403;
  if (!isKnown && !failedSignIns.record(call.address)) return tooManyFailures();
  await recordRefusal(call, request, refusal).catch((failure: unknown) => toRefusal(failure, request));
  return refusal;
}
