// From a token or a session's cookie to the caller.
import type { Database, TokenRow } from "../database/tables.js";
import { sha256 } from "../ids.js";
import type { Caller, Right } from "./rights.js";

function isLive(token: TokenRow | undefined): token is TokenRow {
  return token?.revoked === null && (token.expires === null || token.expires > Date.now());
}

function findToken(db: Database, column: "hash" | "id", value: string): Promise<TokenRow | undefined> {
  return db.selectFrom("tokens").selectAll().where(column, "=", value).executeTakeFirst();
}

/** Nothing for one who is gone or disabled. */
async function grantsOfMember(db: Database, name: string): Promise<Right[] | undefined> {
  const member = await db.selectFrom("members").selectAll().where("name", "=", name).executeTakeFirst();
  if (!member || member.disabled) return undefined;
  const groups = new Set([member.groups, member.provider_groups].flatMap((list) => JSON.parse(list) as string[]));
  const grants = await db
    .selectFrom("grants")
    .selectAll()
    .where((row) => row.or([row("kind", "=", "group"), row.and({ kind: "member", name })]))
    .execute();
  return grants.filter((grant) => grant.kind === "member" || groups.has(grant.name));
}

async function callerWith(db: Database, token: TokenRow): Promise<Caller | undefined> {
  const limit = { role: token.role, stacks: token.stacks };
  const expires = token.kind === "session" ? undefined : (token.expires ?? undefined);
  const common = { tokenId: token.id, limit, expires };
  if (token.member === null) {
    return { ...common, actor: `${token.kind === "ci" ? "ci" : "token"}:${token.name}`, grants: [limit] };
  }
  const grants = await grantsOfMember(db, token.member);
  return grants && { ...common, actor: token.member, member: token.member, grants };
}

export async function callerOfToken(db: Database, secret: string): Promise<Caller | undefined> {
  const token = await findToken(db, "hash", sha256(secret));
  return isLive(token) && token.kind !== "session" ? callerWith(db, token) : undefined;
}

export async function callerOfSession(db: Database, secret: string): Promise<Caller | undefined> {
  const session = await findToken(db, "hash", sha256(secret));
  if (!isLive(session) || session.kind !== "session") return undefined;
  const token = session.parent === null ? session : await findToken(db, "id", session.parent);
  const caller = isLive(token) ? await callerWith(db, token) : undefined;
  return caller && { ...caller, sessionId: session.id };
}

/** Whoever started the update. Their token may have expired since, which must not cost the update its steps. */
export async function callerOfUpdate(db: Database, updateId: string): Promise<Caller | undefined> {
  const starter = await db
    .selectFrom("updates")
    .leftJoin("tokens", "tokens.id", "updates.token_id")
    .select(["updates.actor", "updates.token_id", "tokens.revoked"])
    .where("updates.id", "=", updateId)
    .executeTakeFirst();
  return starter?.revoked === null ? { actor: starter.actor, tokenId: starter.token_id, grants: [] } : undefined;
}
