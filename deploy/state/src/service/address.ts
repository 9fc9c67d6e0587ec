// Where a service and its console are.
import type { Env } from "@purlin/support";
import { redactUrl } from "../clients/url.js";
import { UserError } from "../error-codes.js";

/** One spelling for each service, with no slash at the end. */
export function serviceAddress(url: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  const isPlain = parsed && !parsed.username && !parsed.password && !parsed.search && !parsed.hash;
  if (!isPlain || !/^https?:$/.test(parsed.protocol)) {
    const shown = redactUrl(url.replace(/\/\/[^/]*@/, "//****@").replace(/[?#].*/s, ""));
    throw new UserError(`${JSON.stringify(shown)} is not the URL of a service.`, {
      code: "backend/invalid-url",
      fix: "Write it as https://HOST, with no user or parameters. A token goes in PULUMI_ACCESS_TOKEN.",
    });
  }
  if (parsed.host === "app.pulumi.com") return "https://api.pulumi.com";
  return parsed.origin + parsed.pathname.replace(/\/+$/, "");
}

export function isSameService(url: string, address: string): boolean {
  try {
    return serviceAddress(url) === address;
  } catch {
    return false;
  }
}

/** Purlin's server has its console at its own address. For another service, Pulumi's rule may find one. */
export function consoleAddress(address: string, isTeamServer: boolean, env: Env): string | undefined {
  if (isTeamServer) return address;
  const { protocol, host } = new URL(address);
  if (env.PULUMI_CONSOLE_DOMAIN) return `${protocol}//${env.PULUMI_CONSOLE_DOMAIN}`;
  return host.startsWith("api.") ? `${protocol}//app.${host.slice("api.".length)}` : undefined;
}
