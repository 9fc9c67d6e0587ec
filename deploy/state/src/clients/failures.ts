// The clients of five kinds of store report failures in five ways.
import { errorCode, messageOf } from "@purlin/support";
import { redactParameters } from "./url.js";

interface ClientError {
  readonly $metadata?: { readonly httpStatusCode?: number };
  readonly statusCode?: unknown;
  readonly code?: unknown;
  readonly name?: string;
  readonly cause?: unknown;
  readonly errors?: readonly unknown[];
}

const NETWORK_CODES =
  /^(ECONN\w+|EPIPE|ETIMEDOUT|ESOCKETTIMEDOUT|EHOSTUNREACH|ENET\w+|EAI_AGAIN|ENOTFOUND|UND_ERR_(SOCKET|\w+_TIMEOUT|RES_CONTENT_LENGTH_MISMATCH)|REQUEST_SEND_ERROR|ERR_STREAM_PREMATURE_CLOSE)$/;
/** Connection failures, a server that is stopping or starting, too many clients, and lost races. */
const POSTGRES_CODES = /^(08\w{3}|57P0[123]|53300|40001|40P01)$/;
/** Some clients give their own time limits and lost connections no code. */
const NETWORK_MESSAGES = /timed? ?out|connection terminated/i;

export function httpStatus(error: unknown): number | undefined {
  const { $metadata, statusCode, code } = (error ?? {}) as ClientError;
  return [$metadata?.httpStatusCode, statusCode, code].find((status) => typeof status === "number");
}

/** Whether the same request may succeed later. */
export function isTransient(error: unknown): boolean {
  const { name, cause } = (error ?? {}) as ClientError;
  const code = errorCode(error) ?? "";
  if (NETWORK_CODES.test(code) || POSTGRES_CODES.test(code)) return true;
  if (["TimeoutError", "AbortError", "RequestTimeout", "ConditionalRequestConflict"].includes(name ?? "")) return true;
  const status = httpStatus(error);
  if (status !== undefined && status >= 300)
    return status === 408 || status === 429 || (status >= 500 && status !== 501);
  return NETWORK_MESSAGES.test(messageOf(error)) || (cause !== undefined && isTransient(cause));
}

export function describeFailure(error: unknown): string {
  const { errors, name } = (error ?? {}) as ClientError;
  const message = messageOf(error) || (errors?.[0] === undefined ? "" : messageOf(errors[0]));
  const firstLine = redactParameters(message.split("\n")[0]!) || errorCode(error) || name || "no reason was given";
  const status = httpStatus(error);
  return status ? `${firstLine} (HTTP ${status})` : firstLine;
}
