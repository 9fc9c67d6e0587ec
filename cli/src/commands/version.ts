import { packageVersion, PULUMI_VERSION } from "@purlin/support";
import { defineCommand } from "../kit/command.js";

export const command = defineCommand({
  description: "Started through a link named pulumi, it prints the Pulumi version that Purlin matches.",
  examples: ["purlin version"],
  run(_invocation, context) {
    context.print(`v${context.invokedAsPulumi ? PULUMI_VERSION : packageVersion()}`);
  },
});
