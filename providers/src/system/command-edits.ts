// Running the new `create` would strand what the old one made, and running the old `delete` may destroy what is wanted.
import { UserError } from "../error-codes.js";
import type { CommandInputs } from "./standing-commands.js";

/** A new value of such a variable reaches the same things as the old. */
const CREDENTIAL = /token|secret|pass(word|wd|phrase)?$|credential|(api|access|private)_?key/i;

function changedVariables(
  { environment: before = {} }: CommandInputs,
  { environment: after = {} }: CommandInputs,
): string[] {
  return Object.keys(before).filter((name) => before[name] !== after[name] && !CREDENTIAL.test(name));
}

/** Whether `create` would run again while `delete` comes to undo something else than it did. */
export function abandonsItsWork(before: CommandInputs, after: CommandInputs): boolean {
  if (after.update !== undefined || [before, after].some((side) => !side.create || !side.delete)) return false;
  if (before.dir !== after.dir) return true;
  const variables = changedVariables(before, after);
  const wordsOfDelete = before.delete!.split(/\W+/);
  if (variables.some((name) => wordsOfDelete.includes(name))) return true;
  return before.delete !== after.delete && (before.create !== after.create || variables.length > 0);
}

export function unclearEdit(): UserError {
  const problem =
    "Both `create` and `delete` have changed, in their text, folder or variables, " +
    "so nothing would undo what the old `create` did.";
  return new UserError(problem, {
    code: "system/unclear-edit",
    fix: "To run the old `delete` first, change `triggers` too. To go on without it, give the script as `update` too.",
  });
}
