import { randomBytes } from "node:crypto";
import type { NewToken, TokenInfo, TokenRequest } from "@purlin/state/service-api";
import { audit } from "../audit.js";
import type { Call } from "../call.js";
import type { Database, TokenRow } from "../database/tables.js";
import { newId, sha256 } from "../ids.js";
import { Refusal } from "../refusal.js";
import { DAY, optionalTime, SECOND, toRfc3339 } from "../time.js";
import { parsePattern } from "./patterns.js";
import { hasRole, hasRoleSomewhere, lacksRole, NO_LIMIT, type Caller } from "./rights.js";

const DEFAULT_LIFE = 90 * DAY;
/** The identity provider is asked only at sign-in, so this bounds how long its word counts. */
const LONGEST_MEMBER_LIFE = 30 * DAY;

export type TokenFields = Pick<TokenRow, "kind" | "name" | "role" | "stacks" | "created_by" | "expires"> &
  Partial<Pick<TokenRow, "member" | "parent">>;

export function newSecret(): string {
  return `purlin_${randomBytes(32).toString("hex")}`;
}

function describe(row: TokenRow): TokenInfo {
  const { id, name, role, stacks } = row;
  const times = {
    created: toRfc3339(row.created),
    expires: optionalTime(row.expires),
    revoked: optionalTime(row.revoked),
  };
  return { id, name, role, stacks, member: row.member ?? undefined, createdBy: row.created_by, ...times };
}

export async function storeToken(db: Database, fields: TokenFields, token: string = newSecret()): Promise<NewToken> {
  const defaults = { member: null, parent: null, revoked: null };
  const row = { ...defaults, ...fields, id: newId(), hash: sha256(token), created: Date.now() };
  await db.insertInto("tokens").values(row).execute();
  return { ...describe(row), token };
}

async function issue(call: Call, fields: Omit<TokenFields, "kind" | "created_by">): Promise<NewToken> {
  const made = await storeToken(call.db, { ...fields, kind: "token", created_by: call.caller.actor });
  const { id, name, role, stacks, member, expires } = made;
  await audit(call, "token.create", undefined, { id, name, role, stacks, member, expires });
  return made;
}

/** Whether the caller is a member with all of that member's rights, and so may pass them on. */
export function actsAsMember(caller: Caller): caller is Caller & { member: string } {
  return caller.member !== undefined && hasRole({ ...caller, grants: [NO_LIMIT] }, "admin");
}

/** A token that one token makes for a member never outlives it, or nobody would have to sign in again. */
function lifeOfMemberToken(caller: Caller, life: number): Pick<TokenFields, "expires" | "parent"> {
  const { expires = Infinity, tokenId, sessionId } = caller;
  return {
    expires: Math.min(Date.now() + Math.min(life, LONGEST_MEMBER_LIFE), expires),
    parent: tokenId === sessionId ? null : tokenId,
  };
}

/** An administrator's token stands alone. Anyone else's stays within what its member may do at each call. */
export function createToken(call: Call, request: TokenRequest): Promise<NewToken> {
  const { caller } = call;
  const stacks = parsePattern(request.stacks);
  const fields = { name: request.name ?? `${request.role}-${newId().slice(0, 6)}`, role: request.role, stacks };
  const life = request.expiresInSeconds === undefined ? DEFAULT_LIFE : request.expiresInSeconds * SECOND;
  if (hasRole(caller, "admin", stacks)) return issue(call, { ...fields, expires: Date.now() + life });
  if (!actsAsMember(caller)) throw lacksRole(caller, "admin", stacks);
  if (!hasRoleSomewhere(caller, request.role)) throw lacksRole(caller, request.role, stacks);
  return issue(call, { ...fields, member: caller.member, ...lifeOfMemberToken(caller, life) });
}

/** For `login`: all that the member may do. */
export function createLoginToken(call: Call, name: string): Promise<NewToken> {
  const { caller } = call;
  if (!actsAsMember(caller)) {
    throw new Refusal(403, "You signed in with a token. Give the CLI that token in PULUMI_ACCESS_TOKEN.");
  }
  return issue(call, { ...NO_LIMIT, name, member: caller.member, ...lifeOfMemberToken(caller, Infinity) });
}

function manages(caller: Caller, token: TokenRow): boolean {
  const isOwn = token.id === caller.tokenId || (actsAsMember(caller) && token.member === caller.member);
  return isOwn || hasRole(caller, "admin", token.member === null ? token.stacks : NO_LIMIT.stacks);
}

/** Those that the caller may revoke, newest first. Those of CI jobs are listed while they last. */
export async function listTokens({ db, caller }: Call): Promise<TokenInfo[]> {
  const rows = await db
    .selectFrom("tokens")
    .selectAll()
    .where("kind", "!=", "session")
    .where((row) => row.or([row("kind", "!=", "ci"), row("expires", ">", Date.now())]))
    .orderBy("created", "desc")
    .execute();
  return rows.filter((row) => manages(caller, row)).map(describe);
}

/** With the tokens that those have made for their member. */
export async function revokeWhere(
  db: Database,
  which: Partial<Pick<TokenRow, "id" | "member" | "kind" | "parent">>,
): Promise<void> {
  const live = db.updateTable("tokens").set({ revoked: Date.now() }).where("revoked", "is", null);
  const revoked = await live
    .where((row) => row.and(which))
    .returning("id")
    .execute();
  for (const { id } of revoked) await revokeWhere(db, { parent: id });
}

export async function revokeToken(call: Call, id: string): Promise<void> {
  const token = await call.db.selectFrom("tokens").selectAll().where("id", "=", id).executeTakeFirst();
  if (!token) throw new Refusal(404, "There is no token with that ID. `purlin team token ls` shows the IDs.");
  if (!manages(call.caller, token)) throw new Refusal(403, "Only its member or an administrator may revoke a token.");
  await revokeWhere(call.db, { id });
  await audit(call, "token.revoke", undefined, { id, name: token.name });
}
