// Which CI jobs may trade their OIDC tokens for ours.
import type { Trust, TrustRequest } from "@purlin/state/service-api";
import { audit } from "../audit.js";
import type { Call } from "../call.js";
import type { Database } from "../database/tables.js";
import { isProtectedUrl } from "../exposure.js";
import { newId } from "../ids.js";
import { Refusal } from "../refusal.js";
import { parsePattern } from "./patterns.js";
import { requireRole } from "./rights.js";

export async function allTrusts(db: Database): Promise<Trust[]> {
  const rows = await db.selectFrom("trusts").selectAll().orderBy("issuer").orderBy("subject").execute();
  return rows.map((row) => ({ ...row, claims: JSON.parse(row.claims) as Trust["claims"] }));
}

export function listTrusts({ db, caller }: Call): Promise<Trust[]> {
  requireRole(caller, "admin");
  return allTrusts(db);
}

const matchesAnything = (glob: string): boolean => /^\*+$/.test(glob);

export async function createTrust(call: Call, request: TrustRequest): Promise<Trust> {
  requireRole(call.caller, "admin");
  const { issuer, audience, subject, claims = {}, role } = request;
  if (!isProtectedUrl(issuer)) throw new Refusal(400, "An issuer is an https:// URL.");
  if ([subject, ...Object.values(claims)].every(matchesAnything)) {
    throw new Refusal(
      400,
      "That would trust every customer of the issuer. Narrow the subject or a claim to your jobs.",
    );
  }
  const trust = { id: newId(), issuer, audience, subject, claims, role, stacks: parsePattern(request.stacks) };
  await call.db
    .insertInto("trusts")
    .values({ ...trust, claims: JSON.stringify(claims) })
    .execute();
  await audit(call, "trust.create", undefined, trust);
  return trust;
}

export async function removeTrust(call: Call, id: string): Promise<void> {
  requireRole(call.caller, "admin");
  const removal = call.db.deleteFrom("trusts").where("id", "=", id).returning(["id", "issuer", "subject"]);
  const trust = await removal.executeTakeFirst();
  if (!trust) throw new Refusal(404, "There is no trust with that ID. `purlin team trust ls` shows the IDs.");
  await audit(call, "trust.remove", undefined, trust);
}
