import { ErrorResourceInitFailed, type ErrorResourceInitFailedInit } from "@purlin/protocol/messages";
import { errorDetail, RpcCode, RpcError } from "@purlin/protocol/rpc";
import { isUserError, messageOf } from "@purlin/support";
import { describeError } from "../describe-error.js";

const BUG_NAMES = new Set(["TypeError", "ReferenceError", "RangeError", "SyntaxError", "AssertionError"]);
const MOST_CAUSES = 5;

function causeOf(error: unknown): unknown {
  return typeof error === "object" && error !== null && "cause" in error ? error.cause : undefined;
}

/** What a provider threw, for its user: the message with its causes, and a stack only for a likely bug. */
export function describeFailure(error: unknown): string {
  if (isUserError(error)) return error.message;
  // `fetch` reports a refused connection as a TypeError with a cause.
  if (error instanceof Error && BUG_NAMES.has(error.name) && !causeOf(error)) return describeError(error);
  let text = messageOf(error);
  let cause = causeOf(error);
  for (let count = 0; cause !== undefined && count < MOST_CAUSES; count++) {
    if (!text.includes(messageOf(cause))) text += `: ${messageOf(cause)}`;
    cause = causeOf(cause);
  }
  return text;
}

/** Tells the engine to save a resource although its operation failed. */
export function initFailed(message: string, resource: ErrorResourceInitFailedInit): RpcError {
  const detail = errorDetail(ErrorResourceInitFailed, { reasons: [message], ...resource });
  return new RpcError(RpcCode.unknown, message, [detail]);
}
