import type { Grant, GrantRequest } from "@purlin/state/service-api";
import { audit } from "../audit.js";
import type { Call } from "../call.js";
import type { Database } from "../database/tables.js";
import { newId } from "../ids.js";
import { Refusal } from "../refusal.js";
import { parseMemberName, upsertMember } from "./members.js";
import { parsePattern } from "./patterns.js";
import { hasRole, requireRole } from "./rights.js";

export function storeGrant(db: Database, grant: Required<GrantRequest>): Promise<Grant> {
  return db
    .insertInto("grants")
    .values({ id: newId(), ...grant })
    .onConflict((conflict) => conflict.columns(["kind", "name", "role", "stacks"]).doUpdateSet({ role: grant.role }))
    .returningAll()
    .executeTakeFirstOrThrow();
}

export async function createGrant(call: Call, { kind, role, ...request }: GrantRequest): Promise<Grant> {
  const stacks = parsePattern(request.stacks);
  requireRole(call.caller, "admin", stacks);
  const name = kind === "member" ? parseMemberName(request.name) : request.name;
  if (kind === "member") await upsertMember(call.db, name);
  const grant = await storeGrant(call.db, { kind, name, role, stacks });
  await audit(call, "grant.create", undefined, { ...grant });
  return grant;
}

/** Those over stacks that the caller administers. */
export async function listGrants({ db, caller }: Call): Promise<Grant[]> {
  const grants = await db.selectFrom("grants").selectAll().orderBy("kind").orderBy("name").execute();
  return grants.filter(({ stacks }) => hasRole(caller, "admin", stacks));
}

export async function removeGrant(call: Call, id: string): Promise<void> {
  const grant = await call.db.selectFrom("grants").selectAll().where("id", "=", id).executeTakeFirst();
  if (!grant) throw new Refusal(404, "There is no grant with that ID. `purlin team grant ls` shows the IDs.");
  requireRole(call.caller, "admin", grant.stacks);
  await call.db.deleteFrom("grants").where("id", "=", id).execute();
  await audit(call, "grant.remove", undefined, { ...grant });
}
