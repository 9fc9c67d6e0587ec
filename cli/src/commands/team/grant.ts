import { UserError } from "../../error-codes.js";
import { requiredFlag } from "../../kit/flags.js";
import { defineCommand, flag, printableLine } from "../../kit/index.js";
import { listEntry, removeEntry, roleFlag, stacksFlag, teamFor } from "./parts.js";

const add = defineCommand({
  flags: {
    member: flag.string("The member who gets the role. A new name is added as a member", { value: "NAME" }),
    group: flag.string("The group that gets the role", { value: "NAME" }),
    role: roleFlag,
    stacks: stacksFlag,
  },
  examples: ["purlin team grant add --group web --role deployer --stacks 'organization/shop/*'"],
  async run({ flags: { member, group, role, stacks } }, context) {
    const name = member ?? group;
    if (name === undefined || (member !== undefined && group !== undefined)) {
      throw new UserError("Pass one of --member and --group.", { code: "cli/bad-arguments" });
    }
    const kind = member === undefined ? "group" : "member";
    const grant = await teamFor(context).addGrant({ kind, name, role: requiredFlag(role, "role"), stacks });
    context.print(printableLine(`Granted ${grant.role} on ${grant.stacks} to ${kind} ${name}. ID: ${grant.id}`));
  },
});

export const command = defineCommand({
  examples: ["purlin team grant add --member dev@example.com --role reader"],
  subcommands: [
    { name: "add", summary: "Give a role", command: add },
    listEntry("grant", "grants", (team) => team.listGrants(), {
      ID: ({ id }) => id,
      TO: ({ kind, name }) => `${kind} ${name}`,
      ROLE: ({ role }) => role,
      STACKS: ({ stacks }) => stacks,
    }),
    removeEntry("grant", "ID", (team, id) => team.removeGrant(id)),
  ],
});
