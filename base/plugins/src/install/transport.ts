import type { Environment } from "../types.js";
import { namesAProxy, proxyFor } from "./proxy.js";

export type Fetch = typeof fetch;

/** A `fetch` for one download. */
export interface Transport {
  readonly fetch: Fetch;
  /** The proxy of the latest request, which after a redirect may differ from that of the first. */
  readonly proxy?: URL;
  close?(): Promise<void>;
}

/** Node's own `fetch` knows no proxies, and its dispatcher is shared by the whole process. */
export async function openTransport(env: Environment): Promise<Transport> {
  if (!namesAProxy(env)) return { fetch };
  const undici = await import("undici");
  let proxy: URL | undefined;
  const dispatcher = new undici.Agent({
    factory(origin, options) {
      proxy = proxyFor(new URL(origin), env);
      // Proxies commonly refuse a tunnel to port 80, so only HTTPS takes one.
      return proxy ? new undici.ProxyAgent({ uri: proxy.href, proxyTunnel: false }) : new undici.Pool(origin, options);
    },
  });
  const proxied = (url: URL, init: object): Promise<unknown> => undici.fetch(url, { ...init, dispatcher });
  return {
    fetch: proxied as Fetch,
    get proxy() {
      return proxy;
    },
    close: () => dispatcher.destroy(),
  };
}
