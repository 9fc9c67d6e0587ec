import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { createRequire } from "node:module";
import { join } from "node:path";
import { afterEach, beforeEach, expect, onTestFinished, test } from "vitest";
import { signInWithBrowser } from "../../../deploy/state/src/service/browser-sign-in.js";
import { ServiceClient } from "../../../deploy/state/src/service/client.js";
import { repoRoot } from "../../support/files.js";
import { POLICED_PROGRAM } from "../../support/policy.js";
import { project } from "../../support/project.js";
import { startService } from "./support/services.js";
import { commandsOf } from "./support/site.js";

const NOW = "--yes --skip-preview";
const PACK = {
  "manners/PulumiPolicy.yaml": "runtime: nodejs\n",
  "manners/.env": "KEY=not-for-the-team\n",
  "manners/index.js": `
    const { PolicyPack } = require("purlin/policy");
    const validateResource = ({ props }, report) => void (props.content === "rude" && report("It is rude."));
    new PolicyPack("manners", { policies: [{ name: "polite", description: "", enforcementLevel: "mandatory", validateResource }] });`,
};

let service;
beforeEach(async () => {
  service = await startService();
});
afterEach(() => service.close());

/** A server of the test's own that notes who calls it with which token. */
async function startBystander(answer = (_request, response): unknown => response.end("{}")) {
  const tokens = [];
  const server = createServer((incoming, response) => {
    tokens.push(incoming.headers.authorization);
    answer(incoming, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, tokens };
}

test("a login is kept where the Pulumi CLI keeps its own, until the logout", async () => {
  const app = project({}, { env: { PULUMI_BACKEND_URL: undefined } });
  const { must, json, refuses } = commandsOf(app);
  await refuses(`login ${service.url}`, /Set PULUMI_ACCESS_TOKEN/);
  const wrong = commandsOf(app, { PULUMI_ACCESS_TOKEN: "a-wrong-token" });
  expect(await wrong.refuses(`login ${service.url}`, /did not accept the token in PULUMI_ACCESS_TOKEN/)).not.toContain(
    "a-wrong-token",
  );
  await refuses(`login ${service.url} --oidc-token not-a-jwt`, /did not take the OIDC token/);

  const { token } = service.server;
  await commandsOf(app, { PULUMI_ACCESS_TOKEN: token }).must(`login ${service.url}/`);
  const credentials = () => JSON.parse(readFileSync(join(app.home, "credentials.json"), "utf8"));
  expect(credentials()).toMatchObject({ current: service.url, accounts: { [service.url]: { accessToken: token } } });
  expect(await json("whoami --json")).toMatchObject({ organizations: ["organization"], url: service.url });
  await must("logout");
  expect(JSON.stringify(credentials())).not.toContain(token);
  await refuses("team token ls", /is not a Purlin server/);
});

test("a browser's return is taken only with the nonce that it was sent with", async () => {
  let statuses;
  const token = await signInWithBrowser(service.url, (page) => {
    const query = new URL(page).searchParams;
    const back = async (accessToken, nonce) => {
      const address = `http://127.0.0.1:${query.get("cliSessionPort")}/?accessToken=${accessToken}&nonce=${nonce}`;
      return (await fetch(address, { redirect: "manual" })).status;
    };
    statuses = back("theirs", "guess").then(async (first) => [first, await back("mine", query.get("cliSessionNonce"))]);
  });
  expect([token, await statuses]).toEqual(["mine", [400, 303]]);
});

test("the token goes to no host that a state, a download or a redirect names", async () => {
  const bystander = await startBystander();
  const sealed = { "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270", ciphertext: "YWJj" };
  const deployment = {
    secrets_providers: { type: "service", state: { url: bystander.url, owner: "o", project: "p", stack: "s" } },
    resources: [{ urn: "urn:pulumi:dev::proj::a:b:C::x", type: "a:b:C", outputs: { sealed } }],
  };
  const app = project({ "state.json": JSON.stringify({ version: 3, deployment }) }, { env: service.env });
  await commandsOf(app).must("stack init dev");
  await commandsOf(app).refuses("stack import --file state.json", /where you are not logged in/);

  const redirector = await startBystander((_request, response) => {
    return response.writeHead(307, { location: bystander.url }).end();
  });
  await commandsOf(app, { PULUMI_BACKEND_URL: redirector.url }).refuses("whoami", /HTTP 307/);
  const client = new ServiceClient(service.url, service.server.token, { env: {}, cwd: app.dir });
  await client.download(`${bystander.url}/pack.tgz`);
  client.close();
  expect(bystander.tokens).toEqual([undefined]);
});

test("tokens, members, groups, grants and trusts are managed, and the audit log has it all", async () => {
  const app = project({}, { env: service.env });
  const { must, json, refuses } = commandsOf(app);
  await must("stack init dev");
  await must("stack init prod");
  await must("config set --secret password hunter2-in-config --stack dev");
  const token = await must(
    "team token create --role reader --stacks organization/proj/dev --name =watcher --expires 1d",
  );
  const reader = commandsOf(app, { PULUMI_ACCESS_TOKEN: token });
  expect(await reader.json("stack ls --json")).toMatchObject([{ name: "dev" }]);
  await reader.refuses("config get password --stack dev", /HTTP 403/);
  await reader.refuses("team member ls", /HTTP 403/);
  await must(`team token revoke ${(await json("team token ls --json")).find(({ role }) => role === "reader").id}`);
  await reader.refuses("stack ls", /did not accept the token/);

  await must("team member add dev@example.com --group web,ops");
  await must("team group rm ops dev@example.com");
  await refuses("team group add web dev@exampel.com", /Did you mean/);
  expect(await json("team group ls --json")).toEqual([{ name: "web", members: ["dev@example.com"] }]);
  await must("team member disable dev@example.com");
  expect(await must("team member ls")).toMatch(/dev@example.com +web +disabled/);
  await refuses("team grant add --group web", /--role is required/);
  await must("team grant add --group web --role deployer --stacks organization/proj/*");
  await must(`team grant rm ${(await json("team grant ls --json")).find(({ name }) => name === "web").id}`);
  expect(await must("team grant ls")).not.toContain("web");
  await must("team trust add --issuer https://ci.invalid --audience a --subject repo:* --claim ref=main --role reader");
  expect(await json("team trust ls --json")).toMatchObject([{ claims: { ref: "main" } }]);

  const log = await json("team audit --json");
  expect(await json("team audit --json --limit 2")).toEqual(log.slice(0, 2));
  const ofProd = log.filter(({ stack }) => stack === "organization/proj/prod");
  expect(ofProd).not.toEqual([]);
  expect(await json("team audit --json --stack */*/prod --since 1h")).toEqual(ofProd);
  expect(await json("team audit --json --until 2020-01-01")).toEqual([]);
  expect((await must("team audit --csv")).split("\n")).toHaveLength(log.length + 1);
});

test("a pack that the service requires is run, or the update is refused", async () => {
  const app = project({ "index.js": POLICED_PROGRAM, ...PACK }, { env: service.env });
  const { must, refuses } = commandsOf(app);
  await must("stack init dev");
  await must("team policy add manners");
  await refuses(`up ${NOW} --config text=rude`, /It is rude/);
  await must(`up ${NOW} --config text=kind`);

  app.write({ "manners/PulumiPolicy.yaml": "runtime: cobol\n" });
  await must("team policy add manners");
  await refuses(`up ${NOW} --config text=other`, /cobol/);
  expect(app.read("note.txt")).toBe("kind");
  await must("team policy rm manners");
});

test("the service gets each step of a preview and of an update, with secrets masked", async () => {
  const program = `const purlin = require("purlin");
    const password = new purlin.Config().require("password");
    console.log("connecting with " + password);
    exports.copy = password;`;
  const batches = [];
  const relay = await startBystander(async (incoming, outgoing) => {
    const body = Buffer.concat(await incoming.toArray());
    if (incoming.url.endsWith("/events/batch")) batches.push({ url: incoming.url, ...JSON.parse(body.toString()) });
    const { method, headers } = incoming;
    request(service.url + incoming.url, { method, headers }, (answer) => {
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
    }).end(body);
  });
  const app = project({ "index.js": program }, { env: { ...service.env, PULUMI_BACKEND_URL: relay.url } });
  const { must } = commandsOf(app);
  await must("stack init dev");
  await must("config set --secret password hunter2-in-config");
  expect(await must("up --yes --show-secrets --suppress-permalink")).not.toContain("View live");
  for (const kind of ["/preview/", "/update/"]) {
    const sent = JSON.stringify(batches.filter(({ url }) => url.includes(kind)));
    for (const part of ["resourcePreEvent", "connecting with [secret]", "summaryEvent"]) expect(sent).toContain(part);
    expect(sent).not.toContain("hunter2");
  }
});

test("the Automation API logs in, deploys, manages the team and migrates", async () => {
  const purlin = createRequire(join(repoRoot, "package.json"))("purlin");
  const { LocalWorkspace } = createRequire(join(repoRoot, "package.json"))("purlin/automation");
  const app = project();
  const envVars = { PULUMI_BACKEND_URL: "", PULUMI_ACCESS_TOKEN: "", PULUMI_CONFIG_PASSPHRASE: "test" };
  const options = { workDir: app.dir, pulumiHome: app.home, envVars };
  const workspace = await LocalWorkspace.create(options);
  await workspace.login(service.url, { token: service.server.token });
  const program = () => ({ hidden: purlin.secret("hunter2-in-an-output") });
  const stack = await LocalWorkspace.createStack({ stackName: "dev", projectName: "proj", program }, options);
  expect((await stack.up()).stdout).toContain(`${service.url}/organization/proj/dev/updates/1`);
  expect(await workspace.team.audit({ action: "update" })).not.toEqual([]);
  expect(await stack.migrate({ to: `file://${app.backend}` })).toMatchObject({ hasNewKey: true });
  expect(await commandsOf(app).must("stack output hidden --show-secrets -s dev")).toBe("hunter2-in-an-output");
});
