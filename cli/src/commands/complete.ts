import { rootCommand } from "../command-table.js";
import { candidatesFor } from "../completion/candidates.js";
import { defineCommand } from "../kit/index.js";

export const command = defineCommand({
  args: "[WORD...]",
  examples: ["purlin __complete -- stack ou"],
  async run({ args }, context) {
    for (const candidate of await candidatesFor(rootCommand, args, context)) context.print(candidate.join("\t"));
  },
});
