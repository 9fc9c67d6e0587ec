// HTTP for the services whose Node clients know no proxies or CA bundles: Amazon's, and Vault, which has none.
import { Readable } from "node:stream";
import type { ConnectionOptions } from "node:tls";
import { type Env } from "@purlin/support";
import { EnvHttpProxyAgent, type Dispatcher } from "undici";
import { UserError } from "../error-codes.js";
import { SILENCE_LIMIT_MS } from "./time-limits.js";

/** Go's clients, and so Pulumi, never send these to a proxy. */
const LOOPBACK = "localhost,127.0.0.1,[::1]";
const UPLOAD_CHUNK_BYTES = 64 * 1024;

export interface HttpSettings {
  readonly tls: ConnectionOptions & { readonly socketPath?: string };
  /** Takes every request, whatever the usual variables say. */
  readonly proxy?: string;
}

export interface HttpRequest {
  readonly origin: string;
  readonly path: string;
  readonly method: string;
  readonly headers: Record<string, string>;
  readonly body?: string | Uint8Array;
  readonly signal?: AbortSignal;
  readonly silenceLimitMs?: number;
}

function proxyUrl(text: string | undefined): string {
  const url = !text || text.includes("://") ? (text ?? "") : `http://${text}`;
  if (url === "" || URL.canParse(url)) return url;
  // The value is not shown, since it may hold a password.
  throw new UserError("The proxy in the environment is not a URL.", {
    code: "backend/invalid",
    fix: "Write it as http://HOST:PORT.",
  });
}

function dispatcherFor(protocol: string, env: Env, { tls, proxy }: HttpSettings): Dispatcher {
  const usual = protocol === "https:" ? env.HTTPS_PROXY || env.https_proxy : env.HTTP_PROXY || env.http_proxy;
  const url = proxyUrl(proxy || usual);
  const exempt = env.NO_PROXY || env.no_proxy || "";
  const noProxy = exempt === "*" ? exempt : `${LOOPBACK},${exempt}`;
  return new EnvHttpProxyAgent({
    httpProxy: url,
    httpsProxy: url,
    noProxy: proxy ? "" : noProxy,
    // Proxies commonly refuse a tunnel to port 80.
    proxyTunnel: false,
    connect: tls,
    proxyTls: { ca: tls.ca },
  });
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
    private readonly settings: HttpSettings,
  ) {}

  send({ body, silenceLimitMs = SILENCE_LIMIT_MS, ...request }: HttpRequest): Promise<Dispatcher.ResponseData> {
    const { protocol } = new URL(request.origin);
    const dispatcher = this.dispatchers.get(protocol) ?? dispatcherFor(protocol, this.env, this.settings);
    this.dispatchers.set(protocol, dispatcher);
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
