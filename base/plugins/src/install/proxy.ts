// Which proxy a download takes. The rules are Go's, since Pulumi and Terraform users have set the variables for those.
import { BlockList, isIP } from "node:net";
import { UserError } from "../error-codes.js";
import type { Environment } from "../types.js";

const LOOPBACK = ["localhost", "127.0.0.0/8", "::1"];
const VARIABLES: Record<string, readonly string[]> = {
  "http:": ["HTTP_PROXY", "http_proxy"],
  "https:": ["HTTPS_PROXY", "https_proxy"],
};

export function namesAProxy(env: Environment): boolean {
  return Object.values(VARIABLES).some((names) => names.some((name) => env[name]));
}

function withoutBrackets(host: string): string {
  return host.replace(/^\[(.*)\]$/, "$1");
}

function isInRange(host: string, range: string): boolean {
  const [address = "", bits] = range.split("/");
  const version = isIP(address);
  if (version === 0 || version !== isIP(host)) return false;
  const [family, allBits] = version === 4 ? (["ipv4", 32] as const) : (["ipv6", 128] as const);
  const prefix = Number(bits ?? allBits);
  if (bits === "" || !Number.isInteger(prefix) || prefix < 0 || prefix > allBits) return false;
  const list = new BlockList();
  list.addSubnet(address, prefix, family);
  return list.check(host, family);
}

/** `entry` is `*`, an address, a range, a domain with its subdomains, or `.DOMAIN` for those alone. It may have a port. */
function isExempt(target: URL, entry: string): boolean {
  if (entry === "*") return true;
  const [, name = entry, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  if (port && port !== (target.port || (target.protocol === "https:" ? "443" : "80"))) return false;
  const host = withoutBrackets(target.hostname);
  if (isIP(host)) return isInRange(host, withoutBrackets(name));
  const domain = name.replace(/^\*\./, ".");
  return domain.startsWith(".") ? host.endsWith(domain) : host === domain || host.endsWith(`.${domain}`);
}

function parseProxy(variable: string, text: string): URL {
  const address = text.includes("://") ? text : `http://${text}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  // The value is not shown, since it may hold a password.
  throw new UserError(`${variable} is not the URL of an HTTP proxy.`, {
    code: "plugin/bad-proxy",
    fix: "Write it as http://HOST:PORT or https://HOST:PORT. SOCKS proxies are not supported.",
  });
}

export function proxyFor(target: URL, env: Environment): URL | undefined {
  const variable = VARIABLES[target.protocol]?.find((name) => env[name]);
  if (!variable) return undefined;
  const listed = (env.NO_PROXY || env.no_proxy || "").toLowerCase().split(/[\s,]+/);
  const exempt = [...LOOPBACK, ...listed.filter(Boolean)].some((entry) => isExempt(target, entry));
  return exempt ? undefined : parseProxy(variable, env[variable]!);
}
