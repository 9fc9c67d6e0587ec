import { defineCommand, printableLine } from "../../kit/index.js";
import { listEntry, teamFor } from "./parts.js";

const add = defineCommand({
  args: "GROUP MEMBER",
  examples: ["purlin team group add web dev@example.com"],
  async run({ args: [group = "", member = ""] }, context) {
    await teamFor(context).addToGroup(group, member);
    context.print(printableLine(`${member} is in the group ${group}.`));
  },
});

const remove = defineCommand({
  args: "GROUP MEMBER",
  examples: ["purlin team group rm web dev@example.com"],
  async run({ args: [group = "", member = ""] }, context) {
    await teamFor(context).removeFromGroup(group, member);
    context.print(printableLine(`${member} is out of the group ${group}.`));
  },
});

export const command = defineCommand({
  description:
    "A group exists while it has members. Members also get the groups that the identity provider gives them.",
  examples: ["purlin team group add web dev@example.com"],
  subcommands: [
    { name: "add", summary: "Put a member into a group", command: add },
    listEntry("group", "groups", (team) => team.listGroups(), {
      NAME: ({ name }) => name,
      MEMBERS: ({ members }) => members.join(", "),
    }),
    { name: "rm", aliases: ["remove", "delete"], summary: "Take a member out of a group", command: remove },
  ],
});
