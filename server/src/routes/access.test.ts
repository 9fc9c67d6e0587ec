// Every route with every kind of caller. The table is written apart from the routes, so that both must agree.
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { CONSOLE_ROWS } from "../console/test-support/route-rows.js";
import { apiOf, fillIn, pathOf, stateOf } from "../test-support/api.js";
import { startTestServer, type TestServer } from "../test-support/server.js";

const SIGNED_IN = ["reader", "deployer", "admin", "admin of other stacks"];
const CALLERS = ["no token", "unknown", "expired", "revoked", ...SIGNED_IN, "lease", "another lease"];

/** Who gets past the guard. All others get 401, 403, or the way to the sign-in page. */
const ALLOWED = {
  public: CALLERS,
  anyone: SIGNED_IN,
  reader: ["reader", "deployer", "admin"],
  deployer: ["deployer", "admin"],
  admin: ["admin"],
  "any admin": ["admin", "admin of other stacks"],
  lease: ["lease"],
  /** It takes a proof of its own, for which no token stands in. */
  nobody: [],
};

const CLI = { cliSessionPort: "1", cliSessionNonce: "n" };

/** `S` is a stack's path and `U` an update's. A second item is the body, where the handler looks into that. */
const ROWS = {
  "GET /health": "public",
  "GET /metrics": "anyone",
  "GET /api/capabilities": "public",
  "GET /api/user": "anyone",
  "GET /api/user/organizations/default": "anyone",
  "GET /api/user/stacks": "anyone",
  "GET /api/team/resources": "anyone",
  "HEAD /api/stacks/:org/:project": "anyone",
  "POST /api/stacks/:org/:project": ["deployer", { stackName: "new" }],
  "GET S": "reader",
  "DELETE S": "deployer",
  "POST S/restore": "admin",
  "POST S/rename": "deployer",
  "PATCH S/tags": "deployer",
  "POST S/tags": "deployer",
  "GET S/references": "reader",
  "GET S/policypacks": "deployer",
  "GET S/export": "reader",
  "GET S/export/:version": "reader",
  "POST S/import": "deployer",
  "POST /api/team/states": [
    "deployer",
    { writes: [{ stack: "organization/web/dev", lock: "none", state: stateOf() }] },
  ],
  "GET S/updates": "reader",
  "GET S/updates/latest": "reader",
  "POST S/history": "deployer",
  "GET S/revisions": "reader",
  "GET S/revisions/:revision": "reader",
  "PUT S/revisions/:revision": "deployer",
  "POST S/encrypt": "deployer",
  "POST S/batch-encrypt": "deployer",
  "POST S/decrypt": "deployer",
  "POST S/batch-decrypt": "deployer",
  "POST S/decrypt/log-decryption": "reader",
  "POST S/decrypt/log-batch-decryption": "reader",
  "POST S/update": "deployer",
  "POST S/preview": "deployer",
  "POST S/refresh": "deployer",
  "POST S/destroy": "deployer",
  "POST U": ["deployer", { journalVersion: "not valid" }],
  "GET U": "reader",
  "GET U/events": "reader",
  "POST U/cancel": "deployer",
  "POST U/renew_lease": "lease",
  "PATCH U/checkpoint": "lease",
  "PATCH U/journalentries": "lease",
  "POST U/events/batch": "lease",
  "POST U/complete": "lease",
  "PUT S/locks/:lock": "deployer",
  "DELETE S/locks/:lock": "deployer",
  "POST S/locks/:lock/renew": "deployer",
  "POST S/locks/:lock/stop": "deployer",
  "GET /api/team/tokens": "anyone",
  "POST /api/team/tokens": ["admin", { role: "reader" }],
  "DELETE /api/team/tokens/:id": "anyone",
  "GET /api/team/members": "admin",
  "PUT /api/team/members/:id": "admin",
  "DELETE /api/team/members/:id": "admin",
  "GET /api/team/grants": "any admin",
  "POST /api/team/grants": ["admin", { kind: "group", name: "ops", role: "reader" }],
  "DELETE /api/team/grants/:id": "any admin",
  "GET /api/team/trusts": "admin",
  "POST /api/team/trusts": "admin",
  "DELETE /api/team/trusts/:id": "admin",
  "GET /api/team/policies": "admin",
  "PUT /api/team/policies/:id": "admin",
  "DELETE /api/team/policies/:id": "admin",
  "GET /api/packs/:name/:versionTag/:expires": "nobody",
  "GET /api/team/audit": "any admin",
  "GET /sign-in": "public",
  "POST /sign-in": ["nobody", { token: "unknown" }],
  "POST /sign-out": "anyone",
  "GET /sign-in/oidc": "public",
  "GET /sign-in/callback": "nobody",
  "GET /cli-login": "anyone",
  "POST /cli-login": ["nobody", CLI],
  "GET /welcome/cli": "public",
  "POST /api/oauth/token": [
    "nobody",
    { grant_type: "urn:ietf:params:oauth:grant-type:token-exchange", subject_token: "unknown" },
  ],
  ...CONSOLE_ROWS,
};

let server: TestServer;
let credentials: Record<string, string | undefined>;
let updateId: string;

const nameOf = ({ method, url }) =>
  `${method} ${url.replace("/api/stacks/:org/:project/:stack", "S").replace(/S\/:kind\(.*\)\/:update/, "U")}`;

beforeAll(async () => {
  server = await startTestServer();
  vi.spyOn(server.services.failedSignIns, "record").mockReturnValue(true);
  const api = apiOf(server.url, server.token);
  await api.createStack("web/dev", stateOf());
  await api.createStack("other/dev");
  const [update, another] = [await api.startUpdate("web/dev"), await api.startUpdate("other/dev")];
  await update.complete();
  // So that no call which is allowed can remove or rename the stack.
  await api.must("PUT", `${pathOf("web/dev")}/locks/held`, { operation: "up", seconds: 300 });
  const [expired, revoked] = [await api.newToken("admin"), await api.newToken("admin")];
  await server.services.db.updateTable("tokens").set({ expires: Date.now() }).where("id", "=", expired.id).execute();
  await api.must("DELETE", `/api/team/tokens/${revoked.id}`);
  credentials = {
    unknown: "purlin_unknown",
    expired: expired.token,
    revoked: revoked.token,
    reader: (await api.newToken("reader")).token,
    deployer: (await api.newToken("deployer")).token,
    admin: (await api.newToken("admin")).token,
    "admin of other stacks": (await api.newToken("admin", { stacks: "organization/other/*" })).token,
    lease: `update-token ${update.lease}`,
    "another lease": `update-token ${another.lease}`,
  };
  updateId = update.id;
});
afterAll(() => server.close());

test("the table has every route, and no other", () => {
  expect(server.routes.map(nameOf).sort()).toEqual(Object.keys(ROWS).sort());
});

test.each(Object.entries(ROWS))("%s", async (name, row) => {
  const [level, body = {}] = [row].flat();
  const { method, url } = server.routes.find((route) => nameOf(route) === name);
  const path = fillIn(url, updateId);
  const passed = [];
  for (const caller of CALLERS) {
    const hasBody = !["GET", "HEAD"].includes(method);
    const { status, headers } = await apiOf(server.url, credentials[caller]).send(
      method,
      path,
      hasBody ? body : undefined,
    );
    expect(status, caller).toBeLessThan(500);
    const isRefused = status === 401 || status === 403 || headers.get("location")?.startsWith("/sign-in?");
    if (!isRefused) passed.push(caller);
  }
  expect(passed).toEqual(ALLOWED[level]);
});
