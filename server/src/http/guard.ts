// Who is calling, and whether they may. It runs before a body is read.
import type { FastifyRequest } from "fastify";
import { callerOfSession, callerOfToken, callerOfUpdate } from "../access/authenticate.js";
import { ANONYMOUS, hasRoleSomewhere, lacksRole, requireRole, type Caller } from "../access/rights.js";
import type { Call } from "../call.js";
import { Refusal } from "../refusal.js";
import { sessionCookieName } from "../sign-in/sessions.js";
import { parseStackName } from "../stacks/rows.js";
import type { Access, Route } from "./route.js";

type Params = Readonly<Record<string, string | undefined>>;

/** Empty if the path names none. */
export function stackInPath(request: FastifyRequest): string {
  const { org, project, stack } = request.params as Params;
  return stack === undefined ? "" : `${org}/${project}/${stack}`;
}

function signedIn(caller: Caller | undefined, problem: string): Caller {
  if (!caller) throw new Refusal(401, problem);
  return caller;
}

export async function identify(call: Call, route: Route, request: FastifyRequest): Promise<Caller> {
  const { db, keys } = call;
  const [scheme = "", secret = ""] = (request.headers.authorization ?? "").split(" ");
  if (route.access === "lease") {
    const { update = "" } = request.params as Params;
    const isValid = scheme === "update-token" && keys.verify("lease", update, secret);
    const caller = isValid ? await callerOfUpdate(db, update) : undefined;
    return signedIn(caller, "This needs the update's lease, and the token that started it must not be revoked.");
  }
  // The API never looks at cookies, so no other site can call it in a person's name.
  const cookie = route.page ? request.cookies[sessionCookieName(call)] : undefined;
  const ofSession = cookie === undefined ? undefined : await callerOfSession(db, cookie);
  if (route.access === "public") return ofSession ?? ANONYMOUS;
  const hasToken = ["token", "bearer"].includes(scheme.toLowerCase());
  const caller = hasToken ? await callerOfToken(db, secret) : ofSession;
  return signedIn(caller, hasToken ? "The token is not valid, has expired or was revoked." : "This needs a token.");
}

export function authorize(caller: Caller, access: Access, stack: string): void {
  if (stack) parseStackName(stack);
  switch (access) {
    case "reader":
    case "deployer":
    case "admin":
      return requireRole(caller, access, parseStackName(stack));
    case "any-deployer":
    case "any-admin": {
      const role = access === "any-admin" ? "admin" : "deployer";
      if (!hasRoleSomewhere(caller, role)) throw lacksRole(caller, role, "some stack");
      return;
    }
    case "server-admin":
      return requireRole(caller, "admin");
    case "signed-in":
    case "lease":
    case "public":
      return;
  }
}

/** The sign-in form has no session to tie a token to, so the browser's word on where a form came from counts too. */
export function refuseForgedForm(call: Call, route: Route, request: FastifyRequest): void {
  const { origin, host, "sec-fetch-site": site } = request.headers;
  const ownOrigins = [call.publicUrl, `${request.protocol}://${host}`];
  const isFromHere = site === undefined ? origin === undefined || ownOrigins.includes(origin) : site === "same-origin";
  const needsToken = route.access !== "public" && call.caller.sessionId !== undefined;
  const given = (request.body as { csrf?: unknown } | null | undefined)?.csrf;
  if (isFromHere && (!needsToken || call.keys.verify("form", call.caller.sessionId!, given))) return;
  throw new Refusal(403, "The form did not come from this page, or is out of date. Load the page and send it again.");
}
