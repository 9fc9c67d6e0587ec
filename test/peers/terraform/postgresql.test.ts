import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { repoRoot } from "../../support/files.js";
import { startPostgres } from "../../support/postgres.js";
import { must } from "../../support/process.js";
import { exampleFiles, terraformStack } from "../../support/terraform-stack.js";
import { providerBinary } from "../../support/terraform.js";

const PROGRAM = `
import * as postgresql from "@pulumi/postgresql";

const role = new postgresql.Role("app", { name: "app", login: true, passwordWo: "first-password", passwordWoVersion: "1" });
const database = new postgresql.Database("shop", { name: "shop", connectionLimit: 10, encoding: "UTF8" });
new postgresql.Grant("access", {
  role: role.name,
  database: database.name,
  objectType: "database",
  privileges: ["CONNECT", "CREATE"],
});
`;

let server;
let stack;
const ask = (sql) => server.query(sql);
const mayCreate = () => ask("select has_database_privilege('app', 'shop', 'CREATE')");
const passwordHash = () => ask("select rolpassword from pg_authid where rolname = 'app'");
const shop = (column) => ask(`select ${column} from pg_database where datname = 'shop'`);

async function stackOnServer(files) {
  const made = await terraformStack(files);
  await made.add(await providerBinary("postgresql"));
  await made.configure({
    "postgresql:host": "127.0.0.1",
    "postgresql:port": server.port,
    "postgresql:username": server.user,
    "postgresql:sslmode": "disable",
  });
  return made;
}

beforeAll(async () => {
  server = await startPostgres();
  stack = await stackOnServer({ "index.ts": PROGRAM });
});

afterAll(() => server?.stop());

test("preview makes nothing, up makes everything, and a write-only password is never saved", async () => {
  expect(await stack.planned()).toEqual({ app: "create", shop: "create", access: "create" });
  expect(await shop("datname")).toBe("");
  await stack.up();
  expect([await shop("datconnlimit"), await mayCreate()]).toEqual(["10", "t"]);
  expect(await passwordHash()).toMatch(/^SCRAM|^md5/);
  expect((await stack.must("stack", "export", "--show-secrets")).stdout).not.toContain("first-password");
  stack.edit(['"CONNECT", "CREATE"', '"CREATE", "CONNECT"']);
  await stack.expectNoChanges();
});

test("updates change the role and the database in place", async () => {
  const [hash, oid] = [await passwordHash(), await shop("oid")];
  stack.edit(["first-password", "second-password"], ['Version: "1"', 'Version: "2"'], ["Limit: 10", "Limit: 20"]);
  expect(await stack.planned()).toEqual({ app: "update", shop: "update" });
  await stack.up();
  expect([await shop("datconnlimit"), await shop("oid")]).toEqual(["20", oid]);
  expect(await passwordHash()).not.toBe(hash);
});

test("a replaced database takes its grant with it", async () => {
  stack.edit(['encoding: "UTF8"', 'encoding: "SQL_ASCII", lcCollate: "C", lcCtype: "C"']);
  await stack.up();
  expect([await shop("pg_encoding_to_char(encoding)"), await mayCreate()]).toEqual(["SQL_ASCII", "t"]);
});

test("drift is found by a refresh and undone by up", async () => {
  await ask("alter role app nologin; revoke create on database shop from app");
  await stack.refresh();
  expect(Object.keys(await stack.planned()).sort()).toEqual(["access", "app"]);
  await stack.up();
  expect([await ask("select rolcanlogin from pg_roles where rolname = 'app'"), await mayCreate()]).toEqual(["t", "t"]);
});

test("a role that exists is imported", async () => {
  await ask("create role reports noinherit connection limit 3");
  await stack.adopt("postgresql:index/role:Role", "reports", "reports");
  expect(stack.read("reports.ts")).toMatch(/connectionLimit: 3,[^]*inherit: false/);
  await stack.expectNoChanges();
});

test.each([
  ["port", "many", /port.*Expected a number/],
  ["scheme", "mysql", /scheme.*to be one of/],
  ["hots", "x", /hots.*Did you mean "host"/],
])("the bad setting %s=%s is named, and the stack keeps its resources", async (key, value, message) => {
  const settings = stack.read("Pulumi.dev.yaml");
  const before = (await stack.resources()).map(({ urn }) => urn).sort();
  await stack.must("config", "set", `postgresql:${key}`, value);
  const { code, output } = await stack.run("up", "--yes");
  stack.write({ "Pulumi.dev.yaml": settings });
  expect(output).toMatch(message);
  expect(code).not.toBe(0);
  expect((await stack.resources()).map(({ urn }) => urn).sort()).toEqual(before);
});

test("an update that cannot reach the server is made by the next up", async () => {
  const settings = stack.read("Pulumi.dev.yaml");
  stack.edit(["Limit: 20", "Limit: 30"]);
  const { output } = await stack.run("up", "--yes", "--skip-preview", "--config", "postgresql:port=1");
  expect(output).toContain("connection refused");
  stack.write({ "Pulumi.dev.yaml": settings });
  await stack.up();
  expect(await shop("datconnlimit")).toBe("30");
});

test("destroy removes it all", async () => {
  await stack.destroy();
  expect(await shop("datname")).toBe("");
  expect(await ask("select rolname from pg_roles where rolname in ('app', 'reports')")).toBe("");
});

test("the example passes its unit tests, and makes a database that only its owner may use", async () => {
  const example = await stackOnServer(exampleFiles("terraform-postgresql"));
  const unitTests = [join(repoRoot, "node_modules/.bin/tsx"), "--test", "index.test.ts"];
  expect((await must(unitTests, { cwd: example.dir, env: example.env })).stdout).toContain("pass 2");
  await example.up();
  const mayConnect = (role) => ask(`select has_database_privilege('${role}', 'shop_dev', 'CONNECT')`);
  expect([await mayConnect("shop_dev_owner"), await mayConnect("public")]).toEqual(["t", "f"]);
  await example.destroy();
  expect(await ask("select rolname from pg_roles where rolname = 'shop_dev_owner'")).toBe("");
});

test("an update makes the names that its own preview, or an earlier one, showed", async () => {
  const role = (name) => `new (require("@pulumi/postgresql").Role)("${name}");`;
  const named = await stackOnServer({ "index.js": role("first") });
  const first = await named.must("up", "--yes", "--diff");
  await named.configure({ "pulumi:autonaming": '{"pattern":"${name}-${hex(7)}"}' });
  named.write({ "index.js": role("first") + role("second") });
  const second = await named.must("preview", "--diff");
  await named.up();
  const shown = [first, second].map(({ stdout }) => /\+ name: "(\w+-\w{7})"/.exec(stdout)[1]);
  const made = await ask("select rolname from pg_roles where rolname ~ '^(first|second)-' order by 1");
  expect(made.split("\n")).toEqual(shown);
});
