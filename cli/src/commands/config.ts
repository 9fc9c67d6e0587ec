import { listConfig } from "@purlin/automation";
import { defineCommand, flag, jsonFlag } from "../kit/index.js";
import { stackFor } from "../kit/workspace.js";
import { configFlags, openFlag } from "./config/flags.js";

export const command = defineCommand({
  description: "With no subcommand, it lists the stack's values over the project's defaults.",
  flags: { ...configFlags, json: jsonFlag, showSecrets: flag.boolean("Show secrets in the clear"), open: openFlag },
  examples: ["purlin config", "purlin config --json --show-secrets"],
  subcommands: [
    { name: "get", summary: "Print one value", command: () => import("./config/get.js") },
    { name: "set", summary: "Set one value", command: () => import("./config/set.js") },
    { name: "set-all", summary: "Set several values at once", command: () => import("./config/set-all.js") },
    {
      name: "rm",
      aliases: ["remove", "delete"],
      summary: "Remove one value",
      command: async () => ({ command: (await import("./config/rm.js")).removeOne }),
    },
    {
      name: "rm-all",
      aliases: ["remove-all", "delete-all"],
      summary: "Remove several values at once",
      command: async () => ({ command: (await import("./config/rm.js")).removeMany }),
    },
    { name: "cp", aliases: ["copy"], summary: "Copy values to another stack", command: () => import("./config/cp.js") },
    {
      name: "refresh",
      summary: "Put back the values of the last update",
      command: () => import("./config/refresh.js"),
    },
  ],
  async run({ flags }, context) {
    const { entries, rows } = await listConfig(await stackFor(context, flags), { showSecrets: flags.showSecrets });
    if (flags.json) context.printJson(entries);
    else context.printTable(["KEY", "VALUE"], rows);
  },
});
