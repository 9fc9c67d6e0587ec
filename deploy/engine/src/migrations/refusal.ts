import { UserError } from "../error-codes.js";

/** `problem` continues "The state migration". */
export function refusal(problem: string, fix?: string): UserError {
  return new UserError(`The state migration ${problem}.`, { code: "engine/bad-migration", fix });
}
