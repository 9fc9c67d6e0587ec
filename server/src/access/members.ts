import type { Member, MemberRequest } from "@purlin/state/service-api";
import { audit } from "../audit.js";
import type { Call } from "../call.js";
import type { Database, MemberRow } from "../database/tables.js";
import { Refusal } from "../refusal.js";
import { optionalTime } from "../time.js";
import { ANONYMOUS, requireRole, SERVER } from "./rights.js";
import { revokeWhere } from "./tokens.js";

const RESERVED_NAME = new RegExp(`^(token:|ci:|${ANONYMOUS.actor}$|${SERVER.actor}$)`);

/** In lower case, since providers differ in how they spell an email address. None can pass for another kind of actor. */
export function parseMemberName(text: string): string {
  const name = text.toLowerCase();
  if (/^[^\s\p{C}]{1,200}$/u.test(name) && !RESERVED_NAME.test(name)) return name;
  throw new Refusal(400, "A member's name is the email address that they sign in with.");
}

function describe(row: MemberRow): Member {
  return {
    name: row.name,
    groups: JSON.parse(row.groups) as string[],
    providerGroups: JSON.parse(row.provider_groups) as string[],
    disabled: row.disabled === 1,
    lastSignIn: optionalTime(row.last_sign_in),
  };
}

/** Adds the member if need be, and holds the row until the transaction ends. */
export function upsertMember(db: Database, name: string, fields: Partial<MemberRow> = {}): Promise<MemberRow> {
  return db
    .insertInto("members")
    .values({ name, groups: "[]", provider_groups: "[]", disabled: 0, ...fields })
    .onConflict((conflict) => conflict.column("name").doUpdateSet({ name, ...fields }))
    .returningAll()
    .executeTakeFirstOrThrow();
}

export async function listMembers({ db, caller }: Call): Promise<Member[]> {
  requireRole(caller, "admin");
  return (await db.selectFrom("members").selectAll().orderBy("name").execute()).map(describe);
}

function refuseOwnName({ caller }: Call, name: string): void {
  if (name === caller.member) throw new Refusal(409, "You would lock yourself out. Ask another administrator.");
}

export async function putMember(call: Call, text: string, { groups, disabled }: MemberRequest): Promise<Member> {
  requireRole(call.caller, "admin");
  const name = parseMemberName(text);
  if (disabled) {
    refuseOwnName(call, name);
    await revokeWhere(call.db, { member: name });
  }
  const row = await upsertMember(call.db, name, {
    ...(groups && { groups: JSON.stringify(groups) }),
    ...(disabled !== undefined && { disabled: Number(disabled) }),
  });
  await audit(call, "member.set", undefined, { name, groups, disabled });
  return describe(row);
}

export async function removeMember(call: Call, text: string): Promise<void> {
  const { db } = call;
  requireRole(call.caller, "admin");
  const name = parseMemberName(text);
  refuseOwnName(call, name);
  const removed = await db.deleteFrom("members").where("name", "=", name).returning("name").executeTakeFirst();
  if (!removed) throw new Refusal(404, `There is no member ${name}.`);
  await db.deleteFrom("grants").where("kind", "=", "member").where("name", "=", name).execute();
  await revokeWhere(db, { member: name });
  await audit(call, "member.remove", undefined, { name });
}
