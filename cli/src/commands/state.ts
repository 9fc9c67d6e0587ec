import { defineCommand } from "../kit/index.js";
import { markCommand } from "./state/mark.js";

export const command = defineCommand({
  description:
    "These commands read or change the record only, never the resources. Each change keeps a backup of the state before. " +
    "Where one takes a URN, a name that no other resource has will do.",
  examples: ["purlin state unprotect 'urn:pulumi:dev::shop::system:index:File::note'"],
  subcommands: [
    { name: "ls", aliases: ["list"], summary: "List the resources", command: () => import("./state/ls.js") },
    {
      name: "get",
      aliases: ["show"],
      summary: "Show a resource's inputs and outputs",
      command: () => import("./state/get.js"),
    },
    {
      name: "delete",
      aliases: ["rm", "remove"],
      summary: "Forget resources",
      command: () => import("./state/delete.js"),
    },
    { name: "rename", summary: "Give a resource a new name", command: () => import("./state/rename.js") },
    {
      name: "move",
      aliases: ["mv"],
      summary: "Move resources to another stack",
      command: () => import("./state/move.js"),
    },
    { name: "protect", summary: "Guard resources against deletion", command: markCommand("protect", true) },
    { name: "unprotect", summary: "Allow resources to be deleted again", command: markCommand("protect", false) },
    { name: "taint", summary: "Have the next update replace resources", command: markCommand("taint", true) },
    { name: "untaint", summary: "Undo a taint", command: markCommand("taint", false) },
  ],
});
