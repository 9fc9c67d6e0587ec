import { spawn } from "node:child_process";
import { login, type LoginTarget } from "@purlin/automation";
import { readUserFile } from "@purlin/support/files";
import { UserError } from "../error-codes.js";
import { durationFlag } from "../kit/duration.js";
import { defineCommand, flag, printableLine, type Context, type FlagValues } from "../kit/index.js";
import { workspaceFor } from "../kit/workspace.js";

const BROWSER_OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ["open"],
  win32: ["rundll32", "url.dll,FileProtocolHandler"],
};

export const targetFlags = {
  local: flag.boolean("The backend under PULUMI_HOME", { short: "l" }),
  cloudUrl: flag.string("The same as URL", { short: "c", value: "URL", hidden: true }),
};

export function targetOf(args: readonly string[], flags: { local: boolean; cloudUrl?: string }): LoginTarget {
  if ([args[0], flags.cloudUrl, flags.local].filter(Boolean).length > 1) {
    throw new UserError("Name one backend: a URL or --local.", { code: "cli/bad-arguments" });
  }
  return { url: args[0] ?? flags.cloudUrl, local: flags.local };
}

const oidcFlags = {
  oidcToken: flag.string("Trade this OIDC token of a CI job, or the one in file://PATH, for a token", {
    value: "TOKEN",
  }),
  oidcOrg: flag.string("The organization to trade it in", { value: "NAME" }),
  oidcTeam: flag.string("Ask Pulumi Cloud for a token of this team", { value: "NAME", hidden: true }),
  oidcUser: flag.string("Ask Pulumi Cloud for a token of this user", { value: "NAME", hidden: true }),
  oidcExpiration: durationFlag("How long the traded token lasts, such as 30m"),
};

type SignInOptions = NonNullable<Parameters<typeof login>[2]>;

function exchangeOf(flags: FlagValues<typeof oidcFlags>, { cwd }: Context): SignInOptions["oidc"] {
  const { oidcToken, oidcOrg, oidcTeam, oidcUser, oidcExpiration } = flags;
  if ([oidcToken, oidcOrg, oidcTeam, oidcUser, oidcExpiration].every((value) => value === undefined)) return undefined;
  const file = /^file:\/\/(.*)/.exec(oidcToken ?? "")?.[1];
  const token = (file ? readUserFile(cwd, file, 1).toString() : oidcToken)?.trim();
  if (!token) throw new UserError("--oidc-token is missing or empty.", { code: "cli/bad-flag-value" });
  const expirationSeconds = oidcExpiration && oidcExpiration / 1000;
  return { token, organization: oidcOrg, team: oidcTeam, user: oidcUser, expirationSeconds };
}

/** The address is printed too, since there may be no browser to start. */
function openBrowser(url: string, context: Context): void {
  const { env } = context;
  context.notice(`Sign in at ${url}`);
  const [opener, ...args] = env.BROWSER ? [env.BROWSER] : (BROWSER_OPENERS[process.platform] ?? ["xdg-open"]);
  const browser = spawn(opener!, [...args, url], { env, stdio: "ignore", detached: true });
  browser.on("error", () => {}).unref();
}

export const command = defineCommand({
  description:
    "The URL starts with file://, s3://, azblob://, gs://, postgres://, or https:// for a service. " +
    "A service takes the token in PULUMI_ACCESS_TOKEN, or asks for one, or signs you in with a browser. " +
    "PULUMI_BACKEND_URL and backend.url in Pulumi.yaml take precedence over a login.",
  args: "[URL]",
  flags: {
    ...targetFlags,
    ...oidcFlags,
    defaultOrg: flag.string("The organization of stacks whose names give none", { value: "NAME" }),
    insecure: flag.refused("Trust the service's certificate with NODE_EXTRA_CA_CERTS."),
  },
  examples: [
    "purlin login --local",
    "purlin login 's3://team-state?region=eu-west-1'",
    "purlin login https://purlin.example.com",
  ],
  async run({ args, flags }, context) {
    const { user, url } = await login(workspaceFor(context), targetOf(args, flags), {
      oidc: exchangeOf(flags, context),
      defaultOrganization: flags.defaultOrg,
      visit: context.interactive ? (page) => openBrowser(page, context) : undefined,
    });
    context.print(`Logged in to ${url} as ${printableLine(user)}.`);
  },
});
