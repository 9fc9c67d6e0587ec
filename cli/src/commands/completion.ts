import { COMPLETION_SCRIPTS } from "../completion/scripts.js";
import { UserError } from "../error-codes.js";
import { defineCommand } from "../kit/index.js";

export const command = defineCommand({
  description:
    "SHELL is bash, zsh or fish. Load the script from the shell's start-up file:\n" +
    "bash and zsh: source <(purlin completion SHELL)\n" +
    "fish: purlin completion fish | source",
  args: "SHELL",
  examples: ["purlin completion bash"],
  run({ args: [shell = ""] }, context) {
    const script = COMPLETION_SCRIPTS.get(shell);
    if (script !== undefined) return context.print(script);
    throw new UserError(`There is no completion for "${shell}".`, {
      code: "cli/unknown-shell",
      fix: `The shells are: ${[...COMPLETION_SCRIPTS.keys()].join(", ")}.`,
    });
  },
});
