import { defineCommand } from "../kit/index.js";

export const command = defineCommand({
  description:
    "Plugins are kept under PULUMI_HOME/plugins, where the Pulumi CLI finds them too. A run downloads what it lacks.",
  examples: ["purlin plugin ls", "purlin plugin install resource random 4.16.0"],
  subcommands: [
    { name: "ls", aliases: ["list"], summary: "List installed plugins", command: () => import("./plugin/ls.js") },
    {
      name: "install",
      summary: "Install a plugin, or all that the project needs",
      command: () => import("./plugin/install.js"),
    },
    {
      name: "rm",
      aliases: ["remove", "delete"],
      summary: "Remove installed plugins",
      command: () => import("./plugin/rm.js"),
    },
  ],
});
