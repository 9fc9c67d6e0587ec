import type { Environment } from "../types.js";

export type Fetch = typeof fetch;

/** A `fetch` for one download. */
export interface Transport {
  readonly fetch: Fetch;
  /** The proxy that is set for the latest request, which after a redirect may differ from that of the first. */
  readonly proxy?: URL;
  close?(): Promise<void>;
}

/** Node's own `fetch` knows no proxies, and its dispatcher is shared by the whole process. */
export async function openTransport(env: Environment): Promise<Transport> {
  const undici = await import("undici");
  const { dispatcherFor, namedProxy } = await import("@purlin/support/proxy");
  let proxy: URL | undefined;
  const dispatcher = new undici.Agent({
    factory(origin) {
      proxy = namedProxy(new URL(origin), env);
      return dispatcherFor(new URL(origin), env);
    },
  });
  const routed = (url: URL, init: object): Promise<unknown> => undici.fetch(url, { ...init, dispatcher });
  return {
    fetch: routed as Fetch,
    get proxy() {
      return proxy;
    },
    close: () => dispatcher.destroy(),
  };
}
