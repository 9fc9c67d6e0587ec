import { defineCommand } from "../../kit/index.js";
import { workspaceFor } from "../../kit/workspace.js";

export const command = defineCommand({
  examples: ["purlin stack unselect"],
  async run(_invocation, context) {
    const workspace = workspaceFor(context);
    const { name } = workspace.project;
    await workspace.select(undefined);
    context.print(`No stack of "${name}" is selected now.`);
  },
});
