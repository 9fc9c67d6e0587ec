import { migrationOf, type Migration, type StackRef, type StackState } from "@purlin/state";
import { UserError } from "../error-codes.js";

export function notTheLiveCopy({ name }: StackRef, { role, backend, stack }: Migration): UserError {
  const code = "stack/migrated";
  if (role === "left") {
    const fix = `Work on it there: run \`purlin login ${backend}\`, or set PULUMI_BACKEND_URL or backend.url.`;
    return new UserError(`The stack '${name}' has moved to ${backend}, where it is ${stack}.`, { code, fix });
  }
  return new UserError(`The stack '${name}' is on its way here from ${backend}, and is not complete.`, {
    code,
    fix: `Run \`purlin stack migrate\` again, with that backend as the one in use.`,
  });
}

/** It may live on under another name, so the old copy must not become a second one that is live. */
export function newCopyIsGone({ name }: StackRef, { backend, stack }: Migration): UserError {
  return new UserError(`The stack '${name}' has already moved to ${backend}, but ${stack} is no longer there.`, {
    code: "stack/migrated",
    fix: "It may have been renamed. If it is lost, run `purlin stack export` here, and import that into a new stack.",
  });
}

export function requireLiveCopy(ref: StackRef, state: StackState): StackState {
  const migration = migrationOf(state);
  if (migration) throw notTheLiveCopy(ref, migration);
  return state;
}
