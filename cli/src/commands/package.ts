import { defineCommand } from "../kit/index.js";

export const command = defineCommand({
  examples: ["purlin package add ./schema.json", "purlin package gen-sdk schema.json --out sdk"],
  subcommands: [
    { name: "add", summary: "Generate an SDK and add it to the project", command: () => import("./package/add.js") },
    { name: "ls", summary: "List the added packages", command: () => import("./package/ls.js") },
    { name: "rm", summary: "Remove an added package", command: () => import("./package/rm.js") },
    { name: "gen-sdk", summary: "Generate an SDK into a folder", command: () => import("./package/gen-sdk.js") },
    {
      name: "gen-docs",
      summary: "Generate reference docs into a folder",
      command: () => import("./package/gen-docs.js"),
    },
    { name: "info", summary: "Show a package, or one of its members", command: () => import("./package/info.js") },
    { name: "get-schema", summary: "Print a provider's schema", command: () => import("./package/get-schema.js") },
    { name: "pack", summary: "Make and try the tarballs of a release", command: () => import("./package/pack.js") },
    {
      name: "publish",
      summary: "Make and try a package, and publish it to npm",
      command: () => import("./package/publish.js"),
    },
  ],
});
