import { audit } from "../audit.js";
import type { Database } from "../database/tables.js";
import { UserError } from "../error-codes.js";
import { sha256 } from "../ids.js";
import { holdRecord } from "../keys/keys.js";
import type { ServerOptions } from "../options.js";
import { storeGrant } from "./grants.js";
import { upsertMember } from "./members.js";
import { NO_LIMIT, SERVER } from "./rights.js";
import { revokeWhere, storeToken } from "./tokens.js";

const ADMIN = "admin";
const SHORTEST_PUBLIC_TOKEN = 20;
/** No identity provider's user has it, so none can sign in under that name. */
const LOCAL_IDENTITY = "local";

async function install(db: Database, given: string | undefined): Promise<string> {
  await revokeWhere(db, { kind: "first" });
  await upsertMember(db, ADMIN, { identity: LOCAL_IDENTITY, disabled: 0 });
  await storeGrant(db, { kind: "member", name: ADMIN, ...NO_LIMIT });
  const fields = { kind: "first", name: ADMIN, member: ADMIN, created_by: SERVER.actor, expires: null } as const;
  const { id, token } = await storeToken(db, { ...fields, ...NO_LIMIT }, given);
  await audit({ db, caller: SERVER, address: "" }, "token.create", undefined, { id, name: ADMIN, ...NO_LIMIT });
  return token;
}

function givenToken({ env, publicUrl }: ServerOptions): string | undefined {
  const given = env.PURLIN_SERVER_ADMIN_TOKEN || undefined;
  if (given === undefined) return undefined;
  const refuse = (problem: string): UserError =>
    new UserError(`PURLIN_SERVER_ADMIN_TOKEN ${problem}.`, {
      code: "server/invalid",
      fix: "Use a long random text, as `openssl rand -hex 32` prints.",
    });
  if (!/^[!-~]+$/.test(given)) throw refuse("holds a space, or a character that a header cannot");
  // A valid token works however many guesses came before it.
  if (publicUrl && given.length < SHORTEST_PUBLIC_TOKEN) throw refuse("is short enough to be guessed");
  return given;
}

/** A token in the variable that the database has not seen takes the place of the last, which is the way back in. */
export async function ensureAdmin(db: Database, options: ServerOptions): Promise<void> {
  const given = givenToken(options);
  const made = await db.transaction().execute(async (within) => {
    // Replicas that start together take turns here.
    await holdRecord(within);
    const tokens = within.selectFrom("tokens").select("id");
    const known = given ? tokens.where("hash", "=", sha256(given)) : tokens.where("kind", "=", "first");
    return (await known.executeTakeFirst()) ? undefined : install(within, given);
  });
  if (made && !given) options.onAdminToken?.(made);
}
