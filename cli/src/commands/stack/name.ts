import { UserError } from "../../error-codes.js";

/** Some commands take the stack as an argument or as `--stack`. */
export function stackNameOf(args: readonly string[], flag: string | undefined): string | undefined {
  if (args[0] !== undefined && flag !== undefined && args[0] !== flag) {
    throw new UserError(`Two stacks are named: "${args[0]}" and "${flag}".`, {
      code: "cli/conflicting-flags",
      fix: "Give the name once, as the argument or as --stack.",
    });
  }
  return args[0] ?? flag;
}
