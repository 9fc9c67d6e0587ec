import { apiOf, pathOf } from "@purlin/server/test-support/api";
import { CLIENT, startIdentityProvider } from "@purlin/server/test-support/identity-provider";
import { startTestServer } from "@purlin/server/test-support/server";
import { afterAll, beforeAll, expect, test } from "vitest";
import { freePort } from "../../support/peers.js";

const KIM = { sub: "1", email: "Kim@example.com", email_verified: true, groups: ["web"] };
const JOB = { aud: "purlin", sub: "repo:acme/web:ref:refs/heads/main", environment: "prod" };

let [provider, server, admin] = [] as any[];

/** Keeps cookies, and follows redirects until one matches `stopAt`. */
function newBrowser() {
  const cookies = new Map<string, string>();
  return async function visit(
    address: string,
    { form, stopAt = /^$/ }: { form?: Record<string, string>; stopAt?: RegExp } = {},
  ) {
    const url = new URL(address, server.url);
    const cookie = [...cookies].map((pair) => pair.join("=")).join("; ");
    const request = form && { method: "POST", body: new URLSearchParams(form) };
    const response = await fetch(url, { ...request, headers: { cookie }, redirect: "manual" });
    for (const header of response.headers.getSetCookie())
      cookies.set(...(header.split(";")[0].split("=") as [string, string]));
    const location = response.headers.get("location");
    if (!location || stopAt.test(location)) return { status: response.status, location, text: await response.text() };
    return visit(new URL(location, url).href, { stopAt });
  };
}

/** What `login` has a browser do. */
async function logIn(person) {
  provider.setPerson(person);
  const [visit, cli] = [newBrowser(), { cliSessionPort: "1", cliSessionNonce: "nonce" }];
  const next = `/cli-login?${new URLSearchParams(cli).toString()}`;
  const page = await visit(`/sign-in/oidc?next=${encodeURIComponent(next)}`);
  if (page.status !== 200) return { refused: page.status };
  const form = { ...cli, csrf: /name="csrf" value="(\w+)"/.exec(page.text)[1] };
  const { location } = await visit("/cli-login", { form, stopAt: /accessToken/ });
  return { api: apiOf(server.url, new URL(location).searchParams.get("accessToken")) };
}

async function exchange(subject_token: string, fields = {}) {
  const body = new URLSearchParams({
    grant_type: "urn:ietf:params:oauth:grant-type:token-exchange",
    subject_token,
    ...fields,
  });
  const response = await fetch(`${server.url}/api/oauth/token`, { method: "POST", body });
  return { status: response.status, body: await response.json() };
}

beforeAll(async () => {
  const port = await freePort();
  provider = await startIdentityProvider(`http://127.0.0.1:${port}/sign-in/callback`);
  const env = { PURLIN_SERVER_OIDC_CLIENT_SECRET: CLIENT.secret };
  server = await startTestServer({ port, oidc: { issuer: provider.issuer, clientId: CLIENT.id }, env });
  admin = apiOf(server.url, server.token);
  for (const name of ["web/prod", "db/prod"]) await admin.createStack(name);
  await admin.must("POST", "/api/team/grants", { kind: "group", name: "web", role: "deployer", stacks: "*/web/*" });
});
afterAll(async () => {
  provider.close();
  await server.close();
});

test("a person signs in, logs a CLI in, and has the roles of the groups from their last sign-in", async () => {
  const { api } = await logIn(KIM);
  expect((await api.must("GET", "/api/user")).githubLogin).toBe("kim@example.com");
  expect((await api.must("GET", pathOf("web/prod"))).purlin.role).toBe("deployer");
  expect((await api.send("GET", pathOf("db/prod"))).status).toBe(403);
  await logIn({ ...KIM, groups: [] });
  expect((await api.send("GET", pathOf("web/prod"))).status).toBe(403);
  expect(await admin.audit("action=sign-in&actor=kim@example.com")).toHaveLength(2);
});

test.each([
  ["an address that is not verified", { sub: "2", email: "lee@example.com", email_verified: false }, 401],
  ["another account with a member's address", { ...KIM, sub: "3" }, 403],
  ["an account with the first administrator's name", { sub: "admin" }, 403],
  ["an account with the name of a token", { sub: "token:ci" }, 400],
])("%s is refused", async (_name, person, refused) => {
  await logIn(KIM);
  expect(await logIn(person)).toEqual({ refused });
});

test("the provider's answer works only in the browser that asked, and only once", async () => {
  provider.setPerson(KIM);
  const [visit, other] = [newBrowser(), newBrowser()];
  const stopAt = /sign-in\/callback\?/;
  const { location } = await visit("/sign-in/oidc?next=/health", { stopAt });
  await other("/sign-in/oidc", { stopAt });
  expect((await other(location)).status).toBe(401);
  expect([(await visit(location)).status, (await visit(location)).status]).toEqual([200, 401]);
  expect(server.logLines.join("")).not.toContain(new URL(location).searchParams.get("code"));
});

test("a CI job trades its token for a short-lived one, if a trust matches all of it", async () => {
  const trust = { issuer: provider.issuer, audience: "purlin", role: "deployer", stacks: "*/web/*" };
  expect((await admin.send("POST", "/api/team/trusts", { ...trust, subject: "*" })).status).toBe(400);
  await admin.must("POST", "/api/team/trusts", {
    ...trust,
    subject: "repo:acme/web:*",
    claims: { environment: "prod" },
  });
  const { body } = await exchange(await provider.jobToken(JOB), { expiration: "999999" });
  expect(body.expires_in).toBe(12 * 3600);
  const job = apiOf(server.url, body.access_token);
  await (await job.startUpdate("web/prod")).complete();
  expect((await job.send("GET", pathOf("db/prod"))).status).toBe(403);
  expect(await admin.audit("action=update.start")).toMatchObject([{ actor: `ci:${JOB.sub}` }]);

  const changes = [
    { aud: "other" },
    { sub: "repo:acme/website:x" },
    { environment: "dev" },
    { iss: server.url },
    { exp: 1 },
    { exp: undefined },
  ];
  const tokens = await Promise.all([
    ...changes.map((it) => provider.jobToken({ ...JOB, ...it })),
    provider.jobToken(JOB, true),
  ]);
  const unsigned = `${Buffer.from('{"alg":"none"}').toString("base64url")}.${tokens.at(-1).split(".")[1]}.`;
  for (const token of [...tokens, unsigned]) expect((await exchange(token)).status).toBe(401);
});
