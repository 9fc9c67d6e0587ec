import { listPackages } from "@purlin/packaging/added";
import { defineCommand, jsonFlag } from "../../kit/index.js";

export const command = defineCommand({
  description: "Lists the packages that were added here, at the workspace's root and in the components that are used.",
  flags: { json: jsonFlag },
  examples: ["purlin package ls", "purlin package ls --json"],
  async run({ flags }, context) {
    const packages = await listPackages({ dir: context.cwd, env: context.env, log() {} }, false);
    if (flags.json) return context.printJson(packages);
    if (packages.length === 0) return context.print("No package has been added. `purlin package add SOURCE` adds one.");
    const rows = packages.map(({ name, packageName = "", version = "", source, folder, status }) => {
      return [name, packageName, version, source, folder, status];
    });
    context.printTable(["NAME", "PACKAGE", "VERSION", "SOURCE", "FOLDER", "STATUS"], rows);
  },
});
