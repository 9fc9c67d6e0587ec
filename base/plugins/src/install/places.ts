// Which addresses to try for a plugin, and in what order.
import { messageOf } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { defaultRepository, originAt, type Origin, type OriginRequest } from "./origins.js";

const OVERRIDES = "PULUMI_PLUGIN_DOWNLOAD_URL_OVERRIDES";
const PULUMI_RELEASES = "https://get.pulumi.com/releases/plugins";

function badOverride(problem: string): UserError {
  return new UserError(`${OVERRIDES} is not valid: ${problem}`, {
    code: "plugin/bad-override",
    fix: "Write it as PATTERN=URL, with commas between pairs.",
  });
}

function parseOverride(pair: string): { pattern: RegExp; replacement: string } {
  const [pattern, replacement, ...extra] = pair.split("=");
  if (!pattern || !replacement || extra.length > 0) throw badOverride("each pair needs exactly one equals sign.");
  try {
    // Go spells a named group with a P.
    return { pattern: new RegExp(pattern.replaceAll("(?P<", "(?<")), replacement };
  } catch (error) {
    throw badOverride(messageOf(error));
  }
}

function overrideFor(url: string, { env }: OriginRequest): string | undefined {
  const overrides = env[OVERRIDES] ? env[OVERRIDES].split(",").map(parseOverride) : [];
  for (const { pattern, replacement } of overrides) {
    const match = pattern.exec(url);
    if (!match) continue;
    return replacement.replace(/\$(\d)|\$\{(\w+)\}/g, (whole, index: string | undefined, name: string) => {
      return (index === undefined ? match.groups?.[name] : match[Number(index)]) ?? whole;
    });
  }
  return undefined;
}

function withRepository(url: string, request: OriginRequest): string {
  const namesOwnerOnly = /^github:\/\/[^/]+\/[^/]+\/?$/.test(url);
  return namesOwnerOnly ? `${url.replace(/\/$/, "")}/${defaultRepository(request)}` : url;
}

export function originsFor(downloadUrl: string | undefined, request: OriginRequest): Origin[] {
  const first = withRepository(downloadUrl || "github://api.github.com/pulumi", request);
  const override = overrideFor(first, request);
  if (override || downloadUrl) return [originAt(override ?? first, request)];
  return [first, overrideFor(PULUMI_RELEASES, request) ?? PULUMI_RELEASES].map((url) => originAt(url, request));
}
