// Tokens and secrets cross a network only under TLS.
import { BlockList, isIP } from "node:net";
import { UserError } from "./error-codes.js";
import type { ServerOptions } from "./options.js";

export const DEFAULT_HOST = "127.0.0.1";

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet("127.0.0.0", 8);
LOOPBACK.addAddress("::1", "ipv6");

export function isLoopback(host: string): boolean {
  const address = host.replace(/^\[|\]$/g, "");
  const family = isIP(address);
  return family === 0 ? host === "localhost" : LOOPBACK.check(address, family === 4 ? "ipv4" : "ipv6");
}

/** Whether nobody on the way can read what is sent there. */
export function isProtectedUrl(text: string): boolean {
  if (!URL.canParse(text)) return false;
  const { protocol, hostname } = new URL(text);
  return protocol === "https:" || (protocol === "http:" && isLoopback(hostname));
}

function invalid(problem: string, fix: string): UserError {
  return new UserError(problem, { code: "server/invalid", fix });
}

function isAddressOrRange(text: string): boolean {
  const [address = "", bits, ...rest] = text.split("/");
  const mostBits = isIP(address) === 4 ? 32 : 128;
  return (
    isIP(address) !== 0 &&
    rest.length === 0 &&
    (bits === undefined || (/^[1-9]\d*$/.test(bits) && Number(bits) <= mostBits))
  );
}

export function checkExposure({ host = DEFAULT_HOST, publicUrl, tls, trustedProxies = [], oidc }: ServerOptions): void {
  if (!isLoopback(host) && !tls && trustedProxies.length === 0) {
    throw new UserError(`Other machines can reach ${host}, and tokens would cross the network in the clear.`, {
      code: "server/exposed",
      fix: "Pass --tls-cert and --tls-key, or put a proxy with TLS in front and pass its address to --trust-proxy.",
    });
  }
  const notAddress = trustedProxies.find((text) => !isAddressOrRange(text));
  if (notAddress !== undefined) {
    throw invalid(`The proxy "${notAddress}" is not an address.`, "Give an IP address, or a range such as 10.0.0.0/8.");
  }
  const example = "Pass the address that people use, such as --public-url https://purlin.example.com.";
  if (publicUrl === undefined && (!isLoopback(host) || trustedProxies.length > 0)) {
    throw invalid("The server needs to know its own address, for links and sign-in.", example);
  }
  if (publicUrl !== undefined && (!isProtectedUrl(publicUrl) || new URL(publicUrl).pathname !== "/")) {
    throw invalid("The public URL must start with https:// and have no path.", example);
  }
  if (oidc && !isProtectedUrl(oidc.issuer)) {
    throw invalid("The OIDC issuer must be an https:// URL.", "Copy it from your identity provider's settings.");
  }
}
