// Tells a failure that is worth another try, in the forms of `fetch` and of common HTTP clients.

/** The service says that it has not acted. */
const REFUSING_STATUSES = new Set([429, 503]);
/** The request never reached it. */
const UNSENT_CODES = new Set(["ECONNREFUSED", "EAI_AGAIN", "UND_ERR_CONNECT_TIMEOUT"]);
/** It may or may not have acted. */
const DOUBTFUL_STATUSES = new Set([408, 500, 502, 504]);
const DOUBTFUL_CODES = new Set(["ECONNRESET", "EPIPE", "ETIMEDOUT", "UND_ERR_SOCKET", "UND_ERR_HEADERS_TIMEOUT"]);
const MOST_CAUSES = 5;

interface Failure {
  readonly status?: number;
  readonly statusCode?: number;
  readonly code?: string;
  readonly headers?: Headers | Readonly<Record<string, string>>;
  readonly response?: Failure;
  readonly cause?: Failure;
}

/** A failure, its response and its causes. */
function partsOf(failure: unknown): Failure[] {
  const parts: Failure[] = [];
  let part = failure as Failure | undefined;
  for (let depth = 0; part && depth <= MOST_CAUSES; depth++, part = part.cause) {
    parts.push(part, ...(part.response ? [part.response] : []));
  }
  return parts;
}

export function isTransient(failure: unknown, idempotent: boolean): boolean {
  return partsOf(failure).some(({ statusCode = 0, status = statusCode, code = "" }) => {
    if (REFUSING_STATUSES.has(status) || UNSENT_CODES.has(code)) return true;
    return idempotent && (DOUBTFUL_STATUSES.has(status) || DOUBTFUL_CODES.has(code));
  });
}

/** What its `Retry-After` header asks for, which is in seconds or is a date. */
export function requestedDelayMs(failure: unknown): number | undefined {
  const headers = partsOf(failure).find((part) => part.headers)?.headers;
  const text = headers instanceof Headers ? headers.get("retry-after") : headers?.["retry-after"];
  if (!text) return undefined;
  const delay = /^[\d.]+$/.test(text) ? Number(text) * 1000 : Date.parse(text) - Date.now();
  return Number.isNaN(delay) ? undefined : Math.max(0, delay);
}
