import { followsMember, type TokenInfo } from "@purlin/automation/team";
import { durationFlag } from "../../kit/duration.js";
import { requiredFlag } from "../../kit/flags.js";
import { defineCommand, flag, jsonFlag, printableLine } from "../../kit/index.js";
import { listEntry, roleFlag, stacksFlag, teamFor } from "./parts.js";

const create = defineCommand({
  description: "Prints the token alone on standard output. It is never shown again.",
  flags: {
    role: roleFlag,
    stacks: stacksFlag,
    name: flag.string("What the audit log calls it", { value: "NAME" }),
    expires: durationFlag("How long it lasts, such as 12h or 30d. By default 90 days for an admin, else 30"),
    json: jsonFlag,
  },
  examples: ["purlin team token create --role deployer --stacks 'organization/shop/*' --name ci"],
  async run({ flags: { role, stacks, name, expires, json } }, context) {
    const expiresInSeconds = expires && Math.ceil(expires / 1000);
    const created = await teamFor(context).createToken({
      role: requiredFlag(role, "role"),
      stacks,
      name,
      expiresInSeconds,
    });
    if (json) context.printJson(created);
    else context.print(created.token);
  },
});

const revoke = defineCommand({
  args: "ID",
  examples: ["purlin team token revoke ID"],
  async run({ args: [id = ""] }, context) {
    await teamFor(context).revokeToken(id);
    context.print(`Revoked the token ${printableLine(id)}.`);
  },
});

function endOf({ expires, revoked }: TokenInfo): string {
  if (revoked) return "revoked";
  if (!expires) return "never";
  return Date.parse(expires) <= Date.now() ? "expired" : expires;
}

export const command = defineCommand({
  examples: ["purlin team token create --role reader"],
  subcommands: [
    { name: "create", summary: "Create a token and print it", command: create },
    listEntry("token", "tokens", (team) => team.listTokens(), {
      ID: ({ id }) => id,
      NAME: ({ name }) => name,
      "ACTS AS": ({ member = "" }) => member,
      ROLE: (token) => (followsMember(token) ? "the member's" : token.role),
      STACKS: (token) => (followsMember(token) ? "the member's" : token.stacks),
      "CREATED BY": ({ createdBy }) => createdBy,
      EXPIRES: endOf,
    }),
    { name: "revoke", aliases: ["rm"], summary: "Stop a token from working", command: revoke },
  ],
});
