// Finding and changing the row of a stack. Whoever calls these has checked the caller's role.
import { isValidName } from "@purlin/support";
import { ORGANIZATION } from "../access/patterns.js";
import type { Call } from "../call.js";
import type { StackRow } from "../database/tables.js";
import { Refusal } from "../refusal.js";

/** One that has not been removed. */
export type Stack = StackRow & { name: string };

export type Tags = Readonly<Record<string, string>>;

export function parseStackName(name: string): string {
  const parts = name.split("/");
  if (parts.length !== 3 || !parts.every(isValidName)) {
    throw new Refusal(
      400,
      "A stack is ORG/PROJECT/STACK, each 1 to 100 letters, digits, hyphens, underscores and dots.",
    );
  }
  if (parts[0] !== ORGANIZATION) {
    throw new Refusal(404, `There is no organization ${parts[0]}. This server has one, named ${ORGANIZATION}.`);
  }
  return name;
}

function found(row: StackRow | undefined, name: string): Stack {
  if (row?.name) return row as Stack;
  throw new Refusal(404, `There is no stack ${name}.`);
}

export async function findStack({ db }: Call, name: string): Promise<Stack> {
  return found(await db.selectFrom("stacks").selectAll().where("name", "=", name).executeTakeFirst(), name);
}

/** Other transactions on the stack, on any replica, wait until this one ends. Both databases take a write for that. */
export async function holdStack({ db }: Call, value: string, by: "name" | "id" = "name"): Promise<Stack> {
  const touch = db.updateTable("stacks").set((row) => ({ revision: row.ref("revision") }));
  return found(await touch.where(by, "=", value).returningAll().executeTakeFirst(), value);
}

/** Changes the row, and `stack` to match. */
export async function changeStack({ db }: Call, stack: StackRow, changes: Partial<StackRow>): Promise<void> {
  await db.updateTable("stacks").set(changes).where("id", "=", stack.id).execute();
  Object.assign(stack, changes);
}

export function tagsOf(stack: Pick<StackRow, "tags">): Tags {
  return JSON.parse(stack.tags) as Tags;
}
