// The route of an HTTP request, by the variables of the environment that a caller was handed.
import { isIP } from "node:net";
import type { ConnectionOptions } from "node:tls";
import { EnvHttpProxyAgent, type Dispatcher } from "undici";
import type { Env } from "./environment.js";
import { UserError } from "./error-codes.js";

/** Go's clients, and so Pulumi and Terraform, never send these to a proxy. */
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export interface RouteSettings {
  readonly tls?: ConnectionOptions & { readonly socketPath?: string };
  /** Takes every request, whatever the usual variables say. */
  readonly proxy?: string;
}

function parseProxy(text: string, source: string): URL {
  const address = text.includes("://") ? text : `http://${text}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  // The value is not shown, since it may hold a password.
  throw new UserError(`${source} is not the URL of an HTTP proxy.`, {
    code: "proxy/invalid",
    fix: "Write it as http://HOST:PORT or https://HOST:PORT. SOCKS proxies are not supported.",
  });
}

function exemptions(env: Env): string[] {
  return (env.NO_PROXY || env.no_proxy || "").split(/[\s,]+/);
}

/** The proxy that the environment names for the target's protocol. A host in `NO_PROXY` may still go without. */
export function namedProxy(target: URL, env: Env): URL | undefined {
  if (LOOPBACK.test(target.hostname) || exemptions(env).includes("*")) return undefined;
  const variable = target.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY";
  const text = env[variable] || env[variable.toLowerCase()];
  return text ? parseProxy(text, variable) : undefined;
}

function exemptHosts({ hostname, host }: URL, env: Env): string {
  const entries = exemptions(env);
  // The library reads no ranges. One can only be meant for a target that is given as an address.
  const range = entries.find((entry) => entry.includes("/"));
  const isAddress = isIP(hostname) !== 0 || hostname.startsWith("[");
  if (!range || !isAddress || entries.includes(hostname) || entries.includes(host)) return entries.join(",");
  throw new UserError(`Purlin does not read the range ${range} in NO_PROXY, so it cannot tell how to reach ${host}.`, {
    code: "proxy/range",
    fix: `Add ${hostname} to NO_PROXY to reach it directly, or remove the ranges to reach it through the proxy.`,
  });
}

/** For the requests to one origin. */
export function dispatcherFor(target: URL, env: Env, { tls = {}, proxy }: RouteSettings = {}): Dispatcher {
  const url = proxy ? parseProxy(proxy, "The proxy's address") : namedProxy(target, env);
  return new EnvHttpProxyAgent({
    httpProxy: url?.href ?? "",
    httpsProxy: url?.href ?? "",
    // The library sends a name only together with a password.
    token: url?.username && !url.password ? `Basic ${btoa(`${decodeURIComponent(url.username)}:`)}` : undefined,
    noProxy: proxy || !url ? "" : exemptHosts(target, env),
    // Proxies commonly refuse a tunnel to port 80.
    proxyTunnel: false,
    connect: tls,
    proxyTls: { ca: tls.ca },
  });
}
