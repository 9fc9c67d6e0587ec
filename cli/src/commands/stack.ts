import { defineCommand, flag, stackFlag } from "../kit/index.js";

export const command = defineCommand({
  description: "With no subcommand, shows the stack's resources and outputs.",
  flags: {
    stack: stackFlag,
    showIds: flag.boolean("Show each resource's ID", { short: "i" }),
    showUrns: flag.boolean("Show each resource's URN", { short: "u" }),
    showSecrets: flag.boolean("Show secret outputs in the clear"),
    showName: flag.boolean("Print only the stack's name"),
  },
  examples: ["purlin stack --show-urns", "purlin stack init dev"],
  subcommands: [
    {
      name: "init",
      aliases: ["new"],
      summary: "Create a stack and select it",
      command: () => import("./stack/init.js"),
    },
    { name: "select", summary: "Choose the stack that commands act on", command: () => import("./stack/select.js") },
    { name: "unselect", summary: "Leave no stack selected", command: () => import("./stack/unselect.js") },
    { name: "ls", aliases: ["list"], summary: "List stacks", command: () => import("./stack/ls.js") },
    { name: "output", summary: "Print the stack's outputs", command: () => import("./stack/output.js") },
    { name: "export", summary: "Print the stack's state", command: () => import("./stack/export.js") },
    { name: "import", summary: "Replace the stack's state", command: () => import("./stack/import.js") },
    { name: "graph", summary: "Write the dependency graph for Graphviz", command: () => import("./stack/graph.js") },
    { name: "tag", summary: "Manage the stack's tags", command: () => import("./stack/tag.js") },
    { name: "rename", summary: "Give the stack a new name", command: () => import("./stack/rename.js") },
    { name: "migrate", summary: "Move the stack to another backend", command: () => import("./stack/migrate.js") },
    { name: "rm", aliases: ["remove", "delete"], summary: "Remove a stack", command: () => import("./stack/rm.js") },
  ],
  async run({ flags }, context) {
    await (await import("./stack/show.js")).showStack(context, flags);
  },
});
