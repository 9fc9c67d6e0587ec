import { afterAll, beforeAll, expect, test } from "vitest";
import { apiOf, item, pathOf } from "../test-support/api.js";
import { startTestServer, type TestServer } from "../test-support/server.js";
import { covers, parsePattern } from "./patterns.js";
import { storeToken } from "./tokens.js";

let server: TestServer;
let admin: ReturnType<typeof apiOf>;

const withToken = async (role: string, stacks?: string) =>
  apiOf(server.url, (await admin.newToken(role, { stacks })).token);

/** As `login` gives. */
async function loggedIn(member: string, expires = Date.now() + 3_600_000) {
  const fields = { kind: "token", name: "login", role: "admin", stacks: "*/*/*", created_by: member } as const;
  return apiOf(server.url, (await storeToken(server.services.db, { ...fields, member, expires })).token);
}

beforeAll(async () => {
  server = await startTestServer();
  admin = apiOf(server.url, server.token);
  for (const name of ["web/dev", "web/prod", "db/prod"]) await admin.createStack(name);
});
afterAll(() => server.close());

test.each([
  ["*", "*/*/*"],
  ["**", "*/*/*"],
  ["organization/*", "organization/*/*"],
  ["**/prod", "*/*/prod"],
  ["org*/web/pr-**", "org*/web/pr-*"],
])("the pattern %s is %s", (text, pattern) => expect(parsePattern(text)).toBe(pattern));

test.each(["", "prod", "web/prod", "web/*", "*/prod", "*/*/*/*", "*/*/{a,b}", "*/*/%"])("%j is no pattern", (text) => {
  expect(() => parsePattern(text)).toThrow("ORG/PROJECT/STACK");
});

test.each([
  ["*/web/*", "organization/web/dev", true],
  ["*/web/*", "organization/website/dev", false],
  ["*/*/a*a", "organization/web/a", false],
  ["organization/*/*", "*/*/*", true],
  ["*/web/*", "*/web/pr-*", true],
  ["*/web/pr-*", "*/web/*", false],
  ["*/web/*", "*/we*/*", false],
])("%s covers %s: %s", (pattern, stacks, result) => expect(covers(pattern, stacks)).toBe(result));

test("a member has the roles of their name and their groups, as these are at each call", async () => {
  await admin.must("PUT", "/api/team/members/Kim@example.com", { groups: ["web"] });
  const kim = await loggedIn("kim@example.com");
  const roles = async () => {
    const answers = await Promise.all(["web/dev", "web/prod", "db/prod"].map((name) => kim.send("GET", pathOf(name))));
    return answers.map(({ status, body }) => body.purlin?.role ?? status);
  };
  expect(await roles()).toEqual([403, 403, 403]);
  const grant = await admin.must("POST", "/api/team/grants", {
    kind: "group",
    name: "web",
    role: "deployer",
    stacks: "*/web/dev",
  });
  await admin.must("POST", "/api/team/grants", {
    kind: "member",
    name: "kim@example.com",
    role: "reader",
    stacks: "*/web/*",
  });
  expect(await roles()).toEqual(["deployer", "reader", 403]);
  expect((await kim.must("GET", "/api/user/stacks")).stacks).toHaveLength(2);

  expect((await kim.send("POST", "/api/team/tokens", { role: "admin" })).status).toBe(403);
  const own = await kim.newToken("deployer");
  expect(Date.parse(own.expires)).toBeLessThanOrEqual(Date.now() + 3_600_000);
  const script = apiOf(server.url, own.token);
  expect((await script.send("POST", "/api/team/tokens", { role: "reader" })).status).toBe(403);
  await expect(script.encrypt("web/prod", "x")).rejects.toThrow("403");
  const update = await script.startUpdate("web/dev");

  await admin.must("DELETE", `/api/team/grants/${grant.id}`);
  expect(await roles()).toEqual(["reader", "reader", 403]);
  await admin.must("PUT", "/api/team/members/kim@example.com", { disabled: true });
  expect(await roles()).toEqual([401, 401, 401]);
  await expect(update.create(item("a"))).rejects.toThrow("401");
  await admin.must("POST", `${update.path}/cancel`);
});

test("the tokens that a member's token has made are revoked with it", async () => {
  await admin.must("POST", "/api/team/grants", { kind: "member", name: "lee@example.com", role: "reader" });
  const [leaked, other] = [await loggedIn("lee@example.com"), await loggedIn("lee@example.com")];
  const made = [await leaked.newToken("reader"), await other.newToken("reader")];
  const { token: leakedId } = (await admin.audit("action=token.create&actor=lee@example.com")).at(-1);
  await admin.must("DELETE", `/api/team/tokens/${leakedId}`);
  const answers = await Promise.all(made.map(({ token }) => apiOf(server.url, token).send("GET", "/api/user")));
  expect(answers.map(({ status }) => status)).toEqual([401, 200]);
});

test("an administrator of some stacks passes on no more than those, and sees only their audit entries", async () => {
  const lead = await withToken("admin", "*/web/*");
  const { id } = await admin.newToken("reader");
  await lead.newToken("deployer", { stacks: "organization/web/pr-*" });
  const answers = [
    await lead.send("POST", "/api/team/tokens", { role: "reader", stacks: "*/w*/*" }),
    await lead.send("POST", "/api/team/grants", { kind: "group", name: "all", role: "reader" }),
    await lead.send("DELETE", `/api/team/tokens/${id}`),
    await lead.send("POST", `${pathOf("web/prod")}/rename`, { newProject: "db", newName: "taken" }),
  ];
  expect(answers.map(({ status }) => status)).toEqual([403, 403, 403, 403]);
  const stacks = new Set((await lead.audit()).map(({ stack }) => stack));
  expect(stacks).toEqual(new Set(["organization/web/dev", "organization/web/prod"]));
});

test("a stack that is not granted looks the same whether or not it exists, and cannot be reached by an update's ID", async () => {
  const web = await withToken("deployer", "*/web/*");
  expect([
    (await web.send("GET", pathOf("db/prod"))).status,
    (await web.send("GET", pathOf("db/none"))).status,
  ]).toEqual([403, 403]);
  const { id } = await admin.startUpdate("db/prod");
  for (const [method, end] of [
    ["GET", "/events"],
    ["POST", "/cancel"],
    ["POST", ""],
  ]) {
    const body = method === "POST" ? {} : undefined;
    expect((await web.send(method, `${pathOf("web/dev")}/update/${id}${end}`, body)).status).toBe(404);
  }
});

test("a misspelt field does not widen a token, and only an administrator erases a stack for good", async () => {
  expect((await admin.send("POST", "/api/team/tokens", { role: "reader", stack: "*/web/*" })).status).toBe(400);
  expect((await (await withToken("deployer")).send("DELETE", `${pathOf("web/prod")}?purge=true`)).status).toBe(403);
});
