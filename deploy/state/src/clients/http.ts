// HTTP for the services whose Node clients know no proxies or CA bundles: Amazon's, and Vault, which has none.
import { Readable } from "node:stream";
import type { Env } from "@purlin/support";
import { dispatcherFor, type RouteSettings } from "@purlin/support/proxy";
import type { Dispatcher } from "undici";
import { SILENCE_LIMIT_MS } from "./time-limits.js";

const UPLOAD_CHUNK_BYTES = 64 * 1024;

export interface HttpRequest {
  readonly origin: string;
  readonly path: string;
  readonly method: string;
  readonly headers: Record<string, string>;
  readonly body?: string | Uint8Array;
  readonly signal?: AbortSignal;
  readonly silenceLimitMs?: number;
}

/** In pieces, so that the limit on silence starts again with each that is taken. */
function* chunksOf(body: Uint8Array): Generator<Uint8Array> {
  for (let start = 0; start < body.length; start += UPLOAD_CHUNK_BYTES) {
    yield body.subarray(start, start + UPLOAD_CHUNK_BYTES);
  }
}

export class HttpClient {
  private readonly dispatchers = new Map<string, Dispatcher>();

  constructor(
    private readonly env: Env,
    private readonly settings: RouteSettings,
  ) {}

  send({ body, silenceLimitMs = SILENCE_LIMIT_MS, ...request }: HttpRequest): Promise<Dispatcher.ResponseData> {
    const { origin } = request;
    const dispatcher = this.dispatchers.get(origin) ?? dispatcherFor(new URL(origin), this.env, this.settings);
    this.dispatchers.set(origin, dispatcher);
    const isLarge = body instanceof Uint8Array && body.length > UPLOAD_CHUNK_BYTES;
    return dispatcher.request({
      ...request,
      body: isLarge ? Readable.from(chunksOf(body)) : body,
      headersTimeout: silenceLimitMs,
      bodyTimeout: silenceLimitMs,
    });
  }

  /** Ends open connections. A later request makes new ones. */
  close(): void {
    for (const dispatcher of this.dispatchers.values()) void dispatcher.destroy();
    this.dispatchers.clear();
  }
}
