import { defineCommand, flag, printableLine, type CommandEntry } from "../../kit/index.js";
import { listEntry, removeEntry, teamFor } from "./parts.js";

const add = defineCommand({
  description:
    "NAME is the one that the identity provider gives, such as an e-mail address. A member starts with no role.",
  args: "NAME",
  flags: { group: flag.commaList("Put the member into this group", { value: "NAME" }) },
  examples: ["purlin team member add dev@example.com --group web"],
  async run({ args: [name = ""], flags }, context) {
    const team = teamFor(context);
    await team.setMember(name);
    for (const group of flags.group) await team.addToGroup(group, name);
    context.print(`${printableLine(name)} is a member.`);
  },
});

function switchEntry(verb: "disable" | "enable", summary: string): CommandEntry {
  const command = defineCommand({
    args: "NAME",
    examples: [`purlin team member ${verb} dev@example.com`],
    async run({ args: [name = ""] }, context) {
      const team = teamFor(context);
      await team.setMember((await team.getMember(name)).name, { disabled: verb === "disable" });
      context.print(`${printableLine(name)} is ${verb}d.`);
    },
  });
  return { name: verb, summary, command };
}

export const command = defineCommand({
  examples: ["purlin team member add dev@example.com"],
  subcommands: [
    { name: "add", summary: "Add a member", command: add },
    listEntry("member", "members", (team) => team.listMembers(), {
      NAME: ({ name }) => name,
      GROUPS: ({ groups, providerGroups }) => [...new Set([...groups, ...providerGroups])].join(", "),
      "LAST SIGN-IN": ({ lastSignIn = "never", disabled }) => (disabled ? "disabled" : lastSignIn),
    }),
    switchEntry("disable", "Stop a member from signing in, and their tokens from working"),
    switchEntry("enable", "Let a disabled member in again"),
    removeEntry("member", "NAME", (team, name) => team.removeMember(name)),
  ],
});
