import { parseMemberName, upsertMember } from "../access/members.js";
import type { Database } from "../database/tables.js";
import { Refusal } from "../refusal.js";
import type { Person } from "./identity-provider.js";

/** Gives the member's name. A new member has no role until one is granted to them or to one of their groups. */
export async function admit(db: Database, { identity, groups, ...person }: Person): Promise<string> {
  const name = parseMemberName(person.name);
  const member = await upsertMember(db, name);
  if (member.disabled) throw new Refusal(403, `${name} is disabled on this server.`);
  if (member.identity !== null && member.identity !== identity) {
    throw new Refusal(
      403,
      `Another account has signed in as ${name} before. An administrator must remove that member first.`,
    );
  }
  await upsertMember(db, name, { identity, provider_groups: JSON.stringify(groups), last_sign_in: Date.now() });
  return name;
}
