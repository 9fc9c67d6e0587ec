// A service's answer of 300 or above, as an error for the user.
import { escapeControls, isUserError, parseJsonObject, shorten } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { ErrorBody, LockInfo, RefusalReason } from "../service-api.js";

const LONGEST_MESSAGE = 500;

export class Refusal extends Error {
  readonly reason: RefusalReason | undefined;
  readonly lock: LockInfo | undefined;

  constructor(
    readonly statusCode: number,
    body: string,
    /** Whether an earlier try of the request may have been carried out. */
    readonly isRepeat: boolean,
  ) {
    const { message, reason, lock } = (parseJsonObject(body) ?? {}) as Partial<ErrorBody>;
    super(typeof message === "string" ? escapeControls(shorten(message, LONGEST_MESSAGE)) : "It gave no reason.");
    this.reason = reason;
    this.lock = lock;
  }
}

/** What the service answered, if that is why a call failed. */
export function refusalOf(error: unknown): Refusal | undefined {
  return isUserError(error) && error.cause instanceof Refusal ? error.cause : undefined;
}

/** Resolves with nothing if the service answers with one of the statuses. */
export function unlessStatus<Result>(statuses: readonly number[], call: Promise<Result>): Promise<Result | undefined> {
  return call.catch((error: unknown) => {
    if (statuses.includes(refusalOf(error)?.statusCode ?? 0)) return undefined;
    throw error;
  });
}

export function lockLost(cause?: unknown): UserError {
  return new UserError("The service ended this run's hold on the stack: it was cancelled, or it ran out.", {
    code: "state/lock-lost",
    cause,
  });
}

export function notLoggedIn(address: string, problem: string, cause?: Refusal): UserError {
  return new UserError(problem, {
    code: "backend/not-logged-in",
    fix: `Run \`purlin login ${address}\`, or set PULUMI_ACCESS_TOKEN.`,
    cause,
  });
}

/** The variable wins over a saved token, so logging in again would not help. */
function variableRefused(address: string, cause: Refusal): UserError {
  return new UserError(`${address} did not accept the token in PULUMI_ACCESS_TOKEN. ${cause.message}`, {
    code: "backend/not-logged-in",
    fix: `Set it to another token, or unset it and run \`purlin login ${address}\`.`,
    cause,
  });
}

export function refusedBy(address: string, cause: Refusal, isTokenFromVariable: boolean = false): UserError {
  const { statusCode, reason, message } = cause;
  if (reason === "lock-lost") return lockLost(cause);
  if (statusCode === 401 && isTokenFromVariable) return variableRefused(address, cause);
  if (statusCode === 401) return notLoggedIn(address, `${address} did not accept the token. ${message}`, cause);
  const problem = `${address} refused the request (HTTP ${statusCode}). ${message}`;
  if (statusCode === 403) {
    return new UserError(problem, { code: "backend/forbidden", fix: "Ask an administrator for the role.", cause });
  }
  if (statusCode === 413) return new UserError(problem, { code: "backend/too-large", cause });
  const fix = statusCode < 400 ? "Use the address that it redirects to. A token is never sent on." : undefined;
  return new UserError(problem, { code: "backend/refused", fix, cause });
}
