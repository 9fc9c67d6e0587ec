// Ways to get a session or a token: a token, the identity provider, a CLI's login, and a CI job's OIDC token.
import type { ExchangeRequest } from "@purlin/state/service-api";
import { callerOfToken } from "../access/authenticate.js";
import { createLoginToken } from "../access/tokens.js";
import { inTransaction, type Call } from "../call.js";
import { cliLoginPage, loggedInPage, signInPage } from "../console/plain-pages.js";
import type { FailedSignIns } from "../http/failed-sign-ins.js";
import { PageRefusal } from "../http/page-refusal.js";
import { formToken, Redirect, route, type Route } from "../http/route.js";
import { count, digits, object, text } from "../http/schemas.js";
import type { ServerOptions } from "../options.js";
import { Refusal } from "../refusal.js";
import { TokenExchange } from "../sign-in/exchange.js";
import { IdentityProvider, type Attempt } from "../sign-in/identity-provider.js";
import { admit } from "../sign-in/people.js";
import { closeSession, cookieName, cookieOptions, openSession } from "../sign-in/sessions.js";
import { MINUTE } from "../time.js";

const CALLBACK = "/sign-in/callback";
const ATTEMPT_LIFE = 10 * MINUTE;

interface CliLogin {
  readonly cliSessionPort: string;
  readonly cliSessionNonce: string;
  readonly cliSessionDescription?: string;
}

const CLI_LOGIN = object(
  { cliSessionPort: { type: "string", pattern: "^\\d{1,5}$" }, cliSessionNonce: { type: "string", maxLength: 200 } },
  { cliSessionDescription: { type: "string", pattern: "^\\P{Cc}{0,300}$" } },
);

/** Only ever a page of this server. */
function backTo({ publicUrl }: Call, next: string | undefined): Redirect {
  const url = URL.canParse(next ?? "/", publicUrl) ? new URL(next ?? "/", publicUrl) : undefined;
  return new Redirect(url?.origin === publicUrl ? url.pathname.replace(/^\/+/, "/") + url.search : "/");
}

function providerRoutes(provider: IdentityProvider | undefined, failedSignIns: FailedSignIns): Route[] {
  const configured = (): IdentityProvider => {
    if (!provider) throw new Refusal(404, "This server has no identity provider. Sign in with a token.");
    return provider;
  };
  return [
    route({
      method: "GET",
      url: "/sign-in/oidc",
      access: "public",
      page: true,
      async handle(call, { query, reply }) {
        const { url, attempt } = await configured().begin(call.publicUrl + CALLBACK);
        const remembered = Buffer.from(JSON.stringify({ ...attempt, next: query.next })).toString("base64url");
        const signed = `${remembered}.${call.keys.sign("sign-in", remembered)}`;
        reply.setCookie(cookieName(call, "sign-in"), signed, cookieOptions(call, ATTEMPT_LIFE));
        return new Redirect(url);
      },
    }),
    route({
      method: "GET",
      url: CALLBACK,
      access: "public",
      page: true,
      async handle(outer, { raw, reply }) {
        failedSignIns.refuseFlood(outer.address);
        const [remembered = "", signature] = (raw.cookies[cookieName(outer, "sign-in")] ?? "").split(".");
        if (!outer.keys.verify("sign-in", remembered, signature)) {
          throw new Refusal(401, "The sign-in took too long, or began in another browser. Start it again.");
        }
        reply.clearCookie(cookieName(outer, "sign-in"), cookieOptions(outer, 0));
        const attempt = JSON.parse(Buffer.from(remembered, "base64url").toString()) as Attempt & { next?: string };
        const person = await configured().finish(new URL(raw.url, outer.publicUrl), attempt);
        await inTransaction(outer, async (call) => {
          const member = await admit(call.db, person);
          await openSession({ ...call, caller: { actor: member, grants: [] } }, reply, { member });
        });
        return backTo(outer, attempt.next);
      },
    }),
  ];
}

const cliRoutes: readonly Route[] = [
  route<undefined, CliLogin>({
    method: "GET",
    url: "/cli-login",
    access: "signed-in",
    page: true,
    query: CLI_LOGIN,
    handle: (call, { query }) => cliLoginPage({ ...query, actor: call.caller.actor, csrf: formToken(call) }),
  }),
  route<CliLogin>({
    method: "POST",
    url: "/cli-login",
    access: "signed-in",
    page: true,
    body: CLI_LOGIN,
    async handle(call, { body }) {
      const { token } = await createLoginToken(call, body.cliSessionDescription || "login");
      const query = new URLSearchParams({ accessToken: token, nonce: body.cliSessionNonce });
      return new Redirect(`http://127.0.0.1:${body.cliSessionPort}/?${query.toString()}`);
    },
  }),
  // A CLI sends the browser here once it has its token.
  route({ method: "GET", url: "/welcome/cli", access: "public", page: true, handle: () => loggedInPage({}) }),
];

export function signInRoutes({ oidc, env }: ServerOptions, failedSignIns: FailedSignIns): Route[] {
  const provider = oidc && new IdentityProvider(oidc, env.PURLIN_SERVER_OIDC_CLIENT_SECRET);
  const exchange = new TokenExchange();
  const formPage = (call: Call, wanted: string | undefined, problem?: string): string => {
    const next = backTo(call, wanted).location;
    return signInPage({ next, problem, providerLink: provider && `/sign-in/oidc?next=${encodeURIComponent(next)}` });
  };
  return [
    route({
      method: "GET",
      url: "/sign-in",
      access: "public",
      page: true,
      handle: (call, { query }) => formPage(call, query.next),
    }),
    route<{ token: string; next?: string }>({
      method: "POST",
      url: "/sign-in",
      access: "public",
      page: true,
      body: object({ token: text }, { next: text }),
      async handle(call, { body, reply }) {
        const caller = await callerOfToken(call.db, body.token.trim());
        if (!caller) {
          const refusal = new Refusal(401, "The token is not valid, has expired or was revoked.");
          throw new PageRefusal(refusal, (after, problem) => formPage(after, body.next, problem));
        }
        await openSession({ ...call, caller }, reply, { parent: caller.tokenId });
        return backTo(call, body.next);
      },
    }),
    route({
      method: "POST",
      url: "/sign-out",
      access: "signed-in",
      page: true,
      async handle(call, { reply }) {
        await closeSession(call, reply);
        return new Redirect("/sign-in");
      },
    }),
    ...providerRoutes(provider, failedSignIns),
    ...cliRoutes,
    route<ExchangeRequest>({
      method: "POST",
      url: "/api/oauth/token",
      access: "public",
      noTransaction: true,
      body: object(
        { grant_type: { const: "urn:ietf:params:oauth:grant-type:token-exchange" }, subject_token: text },
        { expiration: { anyOf: [count, digits] } },
      ),
      handle(call, { body }) {
        failedSignIns.refuseFlood(call.address);
        return exchange.trade(call, body.subject_token, Number(body.expiration));
      },
    }),
  ];
}
