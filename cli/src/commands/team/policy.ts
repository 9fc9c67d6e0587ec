import { defineCommand, flag, printableLine } from "../../kit/index.js";
import { listEntry, removeEntry, stacksFlag, teamFor } from "./parts.js";

const add = defineCommand({
  description:
    "Uploads the folder, without node_modules and hidden files, in place of any pack of the same name. " +
    "Each preview and update of the stacks then runs it.",
  args: "FOLDER",
  flags: {
    name: flag.string("The pack's name, instead of that in PulumiPolicy.yaml or the folder's", { value: "NAME" }),
    stacks: stacksFlag,
    config: flag.string("A file with the levels and settings of its policies", { value: "FILE" }),
  },
  examples: ["purlin team policy add ./policies/security --stacks 'organization/*/prod'"],
  async run({ args: [path = ""], flags }, context) {
    const { name, version, stacks } = await teamFor(context).requirePolicy({ ...flags, path });
    context.print(printableLine(`The stacks ${stacks} now run version ${version} of ${name}.`));
  },
});

export const command = defineCommand({
  examples: ["purlin team policy add ./policies/security"],
  subcommands: [
    { name: "add", summary: "Require a policy pack", command: add },
    listEntry("policy", "required packs", (team) => team.listPolicies(), {
      NAME: ({ name }) => name,
      VERSION: ({ version }) => String(version),
      STACKS: ({ stacks }) => stacks,
    }),
    removeEntry("policy", "NAME", (team, name) => team.removePolicy(name)),
  ],
});
