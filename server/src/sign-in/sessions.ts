import type { CookieSerializeOptions } from "@fastify/cookie";
import type { FastifyReply } from "fastify";
import { NO_LIMIT } from "../access/rights.js";
import { revokeWhere, storeToken, type TokenFields } from "../access/tokens.js";
import { audit } from "../audit.js";
import type { Call } from "../call.js";
import { HOUR, toSeconds } from "../time.js";

const SESSION_LIFE = 12 * HOUR;

type Site = Pick<Call, "publicUrl">;

const isHttps = ({ publicUrl }: Site): boolean => publicUrl.startsWith("https:");

/** With the prefix, a browser lets no other host of the domain set the cookie. */
export function cookieName(site: Site, name: string): string {
  return `${isHttps(site) ? "__Host-" : ""}purlin-${name}`;
}

export function sessionCookieName(site: Site): string {
  return cookieName(site, "session");
}

export function cookieOptions(site: Site, life: number): CookieSerializeOptions {
  return { path: "/", httpOnly: true, sameSite: "lax", secure: isHttps(site), maxAge: toSeconds(life) };
}

/** The caller is whoever has just proved who they are: as a member, or by the token `parent`. */
export async function openSession(
  call: Call,
  reply: FastifyReply,
  of: Pick<TokenFields, "member" | "parent">,
): Promise<void> {
  const fields = {
    kind: "session",
    name: "session",
    created_by: call.caller.actor,
    expires: Date.now() + SESSION_LIFE,
  } as const;
  const { token } = await storeToken(call.db, { ...fields, ...NO_LIMIT, ...of });
  await audit(call, "sign-in", undefined, { by: of.parent ? "token" : "oidc" });
  reply.setCookie(sessionCookieName(call), token, cookieOptions(call, SESSION_LIFE));
}

export async function closeSession(call: Call, reply: FastifyReply): Promise<void> {
  if (call.caller.sessionId === undefined) return;
  await revokeWhere(call.db, { id: call.caller.sessionId });
  await audit(call, "sign-out");
  reply.clearCookie(sessionCookieName(call), cookieOptions(call, 0));
}
