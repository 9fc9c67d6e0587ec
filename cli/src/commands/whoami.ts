import { whoAmI } from "@purlin/automation";
import { defineCommand, flag, jsonFlag, printableLine } from "../kit/index.js";
import { workspaceFor } from "../kit/workspace.js";

const SOURCES = {
  PULUMI_BACKEND_URL: "PULUMI_BACKEND_URL",
  project: "backend.url in the project file",
  login: "purlin login",
  default: "default",
};

export const command = defineCommand({
  flags: { json: jsonFlag, verbose: flag.boolean("Also show the backend and what chose it", { short: "v" }) },
  examples: ["purlin whoami --verbose"],
  async run({ flags }, context) {
    const { user, organizations, url, source } = await whoAmI(workspaceFor(context));
    if (flags.json) context.printJson({ user, organizations, url });
    else if (!flags.verbose) context.print(printableLine(user));
    else {
      context.print(`User: ${printableLine(user)}`);
      if (organizations) context.print(`Organizations: ${printableLine(organizations.join(", "))}`);
      context.print(`Backend URL: ${url}\nChosen by: ${SOURCES[source]}`);
    }
  },
});
