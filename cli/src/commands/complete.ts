import { candidatesFor } from "../completion/candidates.js";
import { defineCommand } from "../kit/index.js";

export const command = defineCommand({
  args: "[WORD...]",
  examples: ["purlin __complete -- stack ou"],
  async run({ args, root }, context) {
    for (const candidate of await candidatesFor(root, args, context)) context.print(candidate.join("\t"));
  },
});
