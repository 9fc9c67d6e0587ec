import { login, type LoginTarget } from "@purlin/automation";
import { UserError } from "../error-codes.js";
import { defineCommand, flag } from "../kit/index.js";
import { workspaceFor } from "../kit/workspace.js";

const CLOUD_ONLY = "It is for Pulumi Cloud, which Purlin does not use.";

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

export const command = defineCommand({
  description:
    "The URL starts with file://, s3://, azblob://, gs:// or postgres://. " +
    "PULUMI_BACKEND_URL and backend.url in Pulumi.yaml take precedence over a login.",
  args: "[URL]",
  flags: {
    ...targetFlags,
    insecure: flag.refused(CLOUD_ONLY),
    defaultOrg: flag.refused(CLOUD_ONLY, { value: "NAME" }),
    oidcToken: flag.refused(CLOUD_ONLY, { value: "TOKEN" }),
  },
  examples: ["purlin login --local", "purlin login 's3://team-state?region=eu-west-1'"],
  async run({ args, flags }, context) {
    const { user, url } = await login(workspaceFor(context), targetOf(args, flags));
    context.print(`Logged in to ${url} as ${user}.`);
  },
});
