import { afterAll, beforeAll, expect, test } from "vitest";
import { apiOf } from "../test-support/api.js";
import { startTestServer, type TestServer } from "../test-support/server.js";

const PUBLIC_URL = "https://purlin.example.com";
const CLI = { cliSessionPort: "5000", cliSessionNonce: '"><b>' };
const CLI_LOGIN = `/cli-login?${new URLSearchParams(CLI)}`;

let server: TestServer;

const get = (path: string, cookie = "") => fetch(server.localUrl + path, { headers: { cookie }, redirect: "manual" });
const post = (path: string, fields, headers = {}) =>
  fetch(server.localUrl + path, { method: "POST", body: new URLSearchParams(fields), headers, redirect: "manual" });

async function signIn(token: string) {
  const cookie = (await post("/sign-in", { token })).headers.get("set-cookie").split(";")[0];
  const page = await (await get(CLI_LOGIN, cookie)).text();
  return { cookie, page, csrf: /name="csrf" value="(\w+)"/.exec(page)[1] };
}

beforeAll(async () => {
  server = await startTestServer({ trustedProxies: ["127.0.0.1"], publicUrl: PUBLIC_URL });
});
afterAll(() => server.close());

test("a session's cookie is secure, pages allow only their own content, and the API takes no cookie", async () => {
  const { headers } = await post("/sign-in", { token: server.token });
  expect(headers.get("set-cookie")).toMatch(
    /^__Host-purlin-session=\w+; Max-Age=43200; Path=\/; HttpOnly; Secure; SameSite=Lax$/,
  );
  expect(headers.get("content-security-policy")).toMatch(
    /default-src 'none';script-src 'self';.*frame-ancestors 'none'/,
  );
  const { cookie, page } = await signIn(server.token);
  expect(page).not.toContain(CLI.cliSessionNonce);
  expect((await get("/api/user", cookie)).status).toBe(401);
  expect((await apiOf(server.localUrl, cookie.split("=")[1]).send("GET", "/api/user")).status).toBe(401);
});

test("a form needs its session's own token, and must come from the server's pages", async () => {
  const [{ cookie, csrf }, other] = [await signIn(server.token), await signIn(server.token)];
  const refused = [
    await post("/cli-login", CLI, { cookie }),
    await post("/cli-login", { ...CLI, csrf: other.csrf }, { cookie }),
    await post("/cli-login", { ...CLI, csrf }, { cookie, origin: "https://other.example.com" }),
    await post("/sign-in", { token: server.token }, { "sec-fetch-site": "same-site" }),
  ];
  expect(refused.map(({ status }) => status)).toEqual([403, 403, 403, 403]);
  const location = new URL(
    (await post("/cli-login", { ...CLI, csrf }, { cookie, origin: PUBLIC_URL })).headers.get("location"),
  );
  expect([location.host, location.searchParams.get("nonce")]).toEqual(["127.0.0.1:5000", CLI.cliSessionNonce]);
  const user = await apiOf(server.localUrl, location.searchParams.get("accessToken")).must("GET", "/api/user");
  expect(user.githubLogin).toBe("admin");
});

test("a session ends when it signs out, and with the token that opened it", async () => {
  const api = apiOf(server.localUrl, server.token);
  const { token, id } = await api.newToken("reader");
  const [first, second] = [await signIn(token), await signIn(token)];
  const statuses = () => Promise.all([first, second].map(async ({ cookie }) => (await get(CLI_LOGIN, cookie)).status));
  expect((await post("/cli-login", { ...CLI, csrf: first.csrf }, { cookie: first.cookie })).status).toBe(403);
  await post("/sign-out", { csrf: first.csrf }, { cookie: first.cookie });
  expect(await statuses()).toEqual([303, 200]);
  await api.must("DELETE", `/api/team/tokens/${id}`);
  expect(await statuses()).toEqual([303, 303]);
});

test.each([
  ["/tokens?a=1", "/tokens?a=1"],
  ["https://other.example.com/a", "/"],
  ["//other.example.com", "/"],
  ["/\\other.example.com", "/"],
  ["/.//other.example.com", "/other.example.com"],
])("a sign-in that is to end at %s ends at %s", async (next, location) => {
  expect((await post("/sign-in", { token: server.token, next })).headers.get("location")).toBe(location);
});
