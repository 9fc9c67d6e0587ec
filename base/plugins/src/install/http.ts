import { isUserError, messageOf, packageVersion } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { Environment } from "../types.js";
import { openTransport, type Fetch } from "./transport.js";

export interface HttpOptions {
  /** Names the proxy, if there is one. */
  readonly env: Environment;
  readonly fetch?: Fetch;
  readonly signal?: AbortSignal;
  /** Told the address that answered, after any redirects. */
  readonly onAnswer?: (url: string) => void;
}

export class DownloadError extends UserError {
  /** With no status, the connection failed. */
  constructor(
    problem: string,
    readonly status?: number,
  ) {
    super(problem, { code: "plugin/download-failed" });
  }

  get mayPass(): boolean {
    return this.status === undefined || this.status === 429 || this.status >= 500;
  }
}

const LONGEST_SILENCE_MS = 60_000;
const MOST_JSON_BYTES = 16 * 1024 * 1024;

/** A password or a signed query must not reach a log. */
export function shownUrl(url: string): string {
  if (!URL.canParse(url)) return url;
  const { protocol, host, pathname } = new URL(url);
  return `${protocol}//${host}${pathname}`;
}

function refusal(url: string, { status, headers }: Response): DownloadError {
  const limited = status === 403 && headers.get("x-ratelimit-remaining") === "0";
  const hint = limited ? " The rate limit is used up: set GITHUB_TOKEN for a higher one." : "";
  return new DownloadError(`${shownUrl(url)} answered with HTTP ${status}.${hint}`, status);
}

function takeCredentials(url: URL): Record<string, string> {
  if (!url.username && !url.password) return {};
  const credentials = `${decodeURIComponent(url.username)}:${decodeURIComponent(url.password)}`;
  url.username = url.password = "";
  return { authorization: `Basic ${Buffer.from(credentials).toString("base64")}` };
}

function rootCause(error: unknown): unknown {
  const { cause } = Object(error) as Error;
  return cause ? rootCause(cause) : error;
}

export interface Chunk {
  readonly bytes: Uint8Array;
  /** Of the whole body, if the server says. */
  readonly totalBytes: number | undefined;
}

/** The body of a GET. Redirects are followed, and credentials do not follow them to another host. */
export async function* get(url: string, headers: Record<string, string>, options: HttpOptions): AsyncIterable<Chunk> {
  const transport = options.fetch ? { fetch: options.fetch } : await openTransport(options.env);
  const abort = new AbortController();
  const cancel = (): void => abort.abort();
  const watchdog = setTimeout(() => abort.abort(new Error("the server stopped answering")), LONGEST_SILENCE_MS);
  options.signal?.addEventListener("abort", cancel);
  try {
    options.signal?.throwIfAborted();
    const target = new URL(url);
    const standard = { "user-agent": `purlin/${packageVersion()}`, "accept-encoding": "identity" };
    const allHeaders = { ...standard, ...takeCredentials(target), ...headers };
    const response = await transport.fetch(target, { headers: allHeaders, signal: abort.signal });
    options.onAnswer?.(response.url);
    if (!response.ok) throw refusal(url, response);
    const totalBytes = Number(response.headers.get("content-length")) || undefined;
    for await (const bytes of response.body ?? []) {
      watchdog.refresh();
      yield { bytes: bytes as Uint8Array, totalBytes };
    }
  } catch (error) {
    options.signal?.throwIfAborted();
    if (error instanceof DownloadError) throw error;
    const cause = rootCause(error);
    if (isUserError(cause)) throw cause;
    const route = transport.proxy ? `, with the proxy set to ${transport.proxy.host}` : "";
    throw new DownloadError(`Could not fetch ${shownUrl(url)}${route}: ${messageOf(cause) || messageOf(error)}.`);
  } finally {
    clearTimeout(watchdog);
    options.signal?.removeEventListener("abort", cancel);
    cancel();
    await transport.close?.();
  }
}

export async function readJson(url: string, body: AsyncIterable<Chunk>): Promise<Record<string, unknown>> {
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const { bytes } of body) {
    parts.push(bytes);
    size += bytes.length;
    if (size > MOST_JSON_BYTES) break;
  }
  try {
    return { ...(JSON.parse(Buffer.concat(parts).toString()) as object) };
  } catch {
    throw new DownloadError(`${shownUrl(url)} did not answer with JSON.`, 200);
  }
}
