import { logout } from "@purlin/automation";
import { defineCommand, flag } from "../kit/index.js";
import { workspaceFor } from "../kit/workspace.js";
import { targetFlags, targetOf } from "./login.js";

export const command = defineCommand({
  description: "No state is touched. With no login, commands use the backend under PULUMI_HOME.",
  args: "[URL]",
  flags: { ...targetFlags, all: flag.boolean("Forget every login, also those of the Pulumi CLI") },
  examples: ["purlin logout", "purlin logout --all"],
  run({ args, flags }, context) {
    const url = logout(workspaceFor(context), { ...targetOf(args, flags), all: flags.all });
    if (flags.all) context.print("Logged out of every backend.");
    else context.print(url ? `Logged out of ${url}.` : "You were not logged in.");
  },
});
