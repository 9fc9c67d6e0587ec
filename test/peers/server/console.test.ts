import { once } from "node:events";
import { chmodSync, existsSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { apiOf, item, stateOf } from "@purlin/server/test-support/api";
import { CLIENT, startIdentityProvider } from "@purlin/server/test-support/identity-provider";
import { startTestServer } from "@purlin/server/test-support/server";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { runHere } from "../../support/built-cli.js";
import { launchChromium } from "../../support/chromium.js";
import { freePort } from "../../support/peers.js";
import { waitUntil } from "../../support/process.js";
import { project } from "../../support/project.js";
import { commandsOf } from "../service/support/site.js";

const MARKUP = `"></title></pre><b class="injected">{{x}}</b>`;
const SECRET = "hunter2-in-config";
const STACK = "/organization/proj/dev";
const [DESKTOP, PHONE] = [1200, 360].map((width) => ({ width, height: 700 }));

// It stops half way, until the test makes the file `gate`.
const PROGRAM = `
  const purlin = require("purlin");
  const system = require("purlin/system");
  const markup = ${JSON.stringify(MARKUP)};
  const password = new purlin.Config().requireSecret("password");
  const note = new system.File(markup, { path: "note.txt", content: markup });
  const gate = new system.Command("gate", { create: "until [ -e gate ]; do sleep 0.1; done" }, { dependsOn: note });
  new system.File("settings", { path: "app.env", content: password }, { dependsOn: gate });
  new purlin.StackReference("organization/web/dev");
  console.log(markup);
  Object.assign(exports, { password, [markup]: markup });`;

let [browser, provider, server, admin] = [] as any[];

beforeAll(async () => {
  const port = await freePort();
  provider = await startIdentityProvider(`http://127.0.0.1:${port}/sign-in/callback`);
  const env = { PURLIN_SERVER_OIDC_CLIENT_SECRET: CLIENT.secret };
  server = await startTestServer({ port, oidc: { issuer: provider.issuer, clientId: CLIENT.id }, env });
  admin = apiOf(server.url, server.token);
  browser = await launchChromium();
});

afterAll(async () => {
  await browser?.close();
  provider?.close();
  await server?.close();
});

/** A page with cookies of its own. The test fails if it asks another host for anything, or if its script fails. */
async function newPage() {
  const page = await browser.newPage({ baseURL: server.url, viewport: DESKTOP });
  const faults = [];
  page.on("request", (request) => {
    if (!request.isNavigationRequest() && !request.url().startsWith(`${server.url}/`)) faults.push(request.url());
  });
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  return page;
}

/** Gives the status of the page that the action leads to. */
async function follow(page, action: () => Promise<unknown>) {
  const [response] = await Promise.all([page.waitForNavigation(), action()]);
  return response.status();
}

const press = (page, name: string) => follow(page, () => page.getByRole("button", { name, exact: true }).click());
const textOf = (page) => page.innerText("main");

async function signedIn(token = server.token) {
  const page = await newPage();
  await page.goto("/sign-in");
  await page.getByLabel("Token").fill(token);
  await press(page, "Sign in");
  return page;
}

test("a new server is used by keyboard: a wrong token, the right one, and the empty pages", async () => {
  const page = await newPage();
  await page.goto("/search");
  const tabTo = async (selector: string) => {
    for (let count = 0; count < 20 && !(await page.$(`${selector}:focus`)); count++) await page.keyboard.press("Tab");
  };
  const enter = () => follow(page, () => page.keyboard.press("Enter"));
  const submit = async (field: string, text: string) => {
    await tabTo(`[name=${field}]`);
    await page.keyboard.insertText(text);
    return enter();
  };
  expect(await submit("token", "wrong")).toBe(401);
  expect(await page.innerText("[role=alert]")).toContain("The token is not valid");
  await submit("token", server.token);
  await submit("q", "bucket");
  expect(await textOf(page)).toContain("Nothing matches “bucket”");
  await tabTo("nav a[href='/']");
  await enter();
  expect(await textOf(page)).toContain(`purlin login ${server.url}`);
  await tabTo(".account button");
  await enter();
  await page.goto("/");
  expect(await page.innerText("h1")).toBe("Sign in");
});

// The pages show what the update leaves.
describe.sequential("a stack", () => {
  let previewPath: string;

  test("the link that `up` prints shows its steps as they happen", async () => {
    await admin.createStack("web/dev", stateOf(item("bucket", { id: MARKUP })));
    const env = { PULUMI_BACKEND_URL: server.url, PULUMI_ACCESS_TOKEN: server.token };
    const app = project({ "index.js": PROGRAM }, { env: { ...env, PULUMI_CONFIG_PASSPHRASE: undefined } });
    await commandsOf(app).must("stack init dev");
    await commandsOf(app).must(`config set --secret password ${SECRET}`);
    const page = await signedIn();
    const up = app.start("up", "--yes", "--message", MARKUP);
    onTestFinished(() => void up.child.kill());
    const linkTo = (kind: string) => new RegExp(`View live: (\\S+/${kind}/\\w+)\n`).exec(up.soFar())?.[1];
    await waitUntil("the link", () => linkTo("updates"));
    previewPath = new URL(linkTo("previews")).pathname;

    await page.goto(linkTo("updates"));
    await page.locator("#changes summary", { hasText: "creating gate" }).click();
    expect(await page.innerText("#status")).toContain("running");
    expect(await page.innerText("#changes")).not.toContain("settings");
    app.write({ gate: "" });
    await page.locator("#status", { hasText: "succeeded" }).waitFor();
    expect(await page.innerText("#changes")).toContain("created settings");
    // The reader had folded it, and had the focus on it.
    expect(await page.innerText("details:not([open]) > summary:focus")).toContain("created gate");
    expect(await page.locator(".injected").count()).toBe(0);
    expect((await up.done).code).toBe(0);
  });

  test("every page fits a phone, keeps users' text as text, and shows no secret", async () => {
    await admin.newToken("reader", { name: MARKUP });
    await admin.must("PUT", "/api/team/members/qa@example.com", { groups: [MARKUP] });
    await admin.must("POST", "/api/team/grants", { kind: "group", name: MARKUP, role: "reader" });
    const resourcePath = (name: string) =>
      `${STACK}/resource?urn=${encodeURIComponent(`urn:pulumi:dev::proj::system:index:File::${name}`)}`;
    const pages = {
      "/": ["proj/dev", "succeeded", "web/dev"],
      [`/?name=${encodeURIComponent(MARKUP)}`]: [MARKUP],
      [STACK]: [MARKUP, "[secret]", "Reads"],
      "/organization/web/dev": ["Read by", "proj/dev"],
      [`${STACK}?version=1`]: ["the state after update #1"],
      [`${STACK}/graph`]: ["gate", "settings"],
      [resourcePath(MARKUP)]: [MARKUP, "Needed by"],
      [resourcePath("settings")]: ["[secret]", "Depends on"],
      [`${STACK}/updates`]: ["Update #1", MARKUP],
      [`${STACK}/updates/1`]: [MARKUP, "Log"],
      [`${STACK}/previews`]: ["to create", MARKUP],
      [previewPath]: ["create settings", MARKUP],
      "/search?q=bucket": ["web/dev", MARKUP],
      [`/search?q=${encodeURIComponent(MARKUP)}`]: [MARKUP],
      "/tokens": [MARKUP],
      "/members": [MARKUP],
      "/grants": [MARKUP],
      "/audit": ["update.end", MARKUP],
      "/audit?stack=dev": ["ORG/PROJECT/STACK"],
      "/organization/proj/missing": ["Not found"],
      "/cli-login?cliSessionPort=1&cliSessionNonce=x": ["to act as admin"],
      "/nowhere": ["Not found"],
    };
    const page = await signedIn();
    await page.setViewportSize(PHONE);
    for (const [path, texts] of Object.entries(pages)) {
      await page.goto(path);
      const shown = await textOf(page);
      for (const text of texts) expect(shown, path).toContain(text);
      expect(await page.locator(".injected").count(), path).toBe(0);
      expect(await page.content(), path).not.toContain(SECRET);
      expect(await page.evaluate("document.documentElement.scrollWidth"), path).toBe(PHONE.width);
    }
  });
});

test("a copy that a stack has moved away from says where it went", async () => {
  const app = project({}, { env: { PULUMI_BACKEND_URL: server.url, PULUMI_ACCESS_TOKEN: server.token } });
  await commandsOf(app).must("stack init moved");
  await commandsOf(app).must(`stack migrate --to file://${app.backend}`);
  const page = await signedIn();
  await page.goto("/organization/proj/moved");
  expect(await textOf(page)).toContain(`This stack has moved to file://${app.backend}`);
});

test("a refused form keeps what was typed, and a token is made and revoked", async () => {
  const page = await signedIn();
  await page.goto("/grants");
  await page.getByLabel("Name").fill("ops");
  await page.getByLabel("Stacks").fill("prod");
  expect(await press(page, "Grant")).toBe(400);
  expect(await page.getByLabel("Name").inputValue()).toBe("ops");

  await page.goto("/tokens");
  await page.getByLabel("Name").fill("nightly");
  await page.selectOption("[name=role]", "deployer");
  await page.getByLabel("Stacks").fill("prod");
  expect(await press(page, "Create token")).toBe(400);
  expect(await page.innerText("[role=alert]")).toContain("ORG/PROJECT/STACK");
  await page.getByLabel("Stacks").fill("*/*/prod");
  await press(page, "Create token");
  const holder = apiOf(server.url, await page.inputValue("#new-token"));
  expect(await holder.must("GET", "/api/team/tokens")).toMatchObject({
    items: [{ name: "nightly", role: "deployer" }],
  });
  await page.getByLabel("Revoke nightly").click();
  await press(page, "Revoke for good");
  expect((await holder.send("GET", "/api/user")).status).toBe(401);
});

test("a form on another site changes nothing, even with the session's cookie and form token", async () => {
  const page = await signedIn();
  const fields = {
    csrf: await page.inputValue("[name=csrf]"),
    kind: "group",
    name: "forged",
    role: "admin",
    stacks: "*",
  };
  const inputs = Object.entries(fields).map(([name, value]) => `<input name="${name}" value="${value}">`);
  const html = `<link rel="icon" href="data:,"><form method="post" action="${server.url}/grants">${inputs.join("")}<button>Win</button>`;
  // Another port of the same host, so the browser does send the cookie.
  const site = createServer((_request, response) => response.writeHead(200, { "content-type": "text/html" }).end(html));
  await once(site.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => site.close().closeAllConnections());
  await page.goto(`http://127.0.0.1:${site.address().port}/`);
  expect(await press(page, "Win")).toBe(403);

  await page.goto("/members");
  await page.getByLabel("Email address").fill("forged@example.com");
  await page.$eval(".fields [name=csrf]", (input) => input.remove());
  expect(await press(page, "Add member")).toBe(403);
  expect(JSON.stringify([await admin.audit("action=grant"), await admin.audit("action=member")])).not.toMatch("forged");
});

test("`purlin login` signs a person in through the identity provider, with the role of their group", async () => {
  await admin.createStack("billing/prod");
  await admin.must("POST", "/api/team/grants", {
    kind: "group",
    name: "finance",
    role: "reader",
    stacks: "*/billing/*",
  });
  provider.setPerson({ sub: "1", email: "dev@example.com", email_verified: true, groups: ["finance"] });
  const opener = '#!/bin/sh\necho "$1" > "$0.part" && mv "$0.part" "$0.url"\n';
  const app = project({ opener }, { env: { PULUMI_BACKEND_URL: undefined } });
  const BROWSER = join(app.dir, "opener");
  chmodSync(BROWSER, 0o755);
  const terminal = { cwd: app.dir, env: { ...app.env, BROWSER }, input: "\r", isTerminal: true };
  const login = runHere(["login", server.url], terminal);
  await waitUntil("the browser to be opened", () => existsSync(`${BROWSER}.url`));

  const page = await newPage();
  await page.goto(app.read("opener.url").trim());
  await page.getByRole("link", { name: "Sign in with your organization" }).click();
  await press(page, "Log in");
  expect(await page.innerText("h1")).toBe("The CLI is logged in");
  expect((await login).output).toContain(`Logged in to ${server.url} as dev@example.com.`);
  expect(await commandsOf(app).json("stack ls --all --json")).toHaveLength(1);
  expect(await commandsOf(app).must("team token ls")).toMatch(/dev@example.com +the member's/);

  await page.goto("/");
  expect(await page.locator("tbody th").allInnerTexts()).toEqual(["billing/prod"]);
  expect(await page.locator(".top nav a").allInnerTexts()).toEqual(["Stacks", "Search", "Tokens"]);
  expect((await page.goto("/audit")).status()).toBe(403);
  await admin.must("PUT", "/api/team/members/dev@example.com", { disabled: true });
  await page.goto("/");
  expect(await page.innerText("h1")).toBe("Sign in");
});

test("`purlin login` trades the OIDC token of a CI job that is trusted", async () => {
  const job = (sub: string) => provider.jobToken({ aud: "purlin", sub });
  const app = project({ token: `${await job("repo:shop:main")}\n` }, { env: { PULUMI_BACKEND_URL: undefined } });
  const trust = `--issuer ${provider.issuer} --audience purlin --subject repo:shop:main --claim aud=purlin`;
  const asAdmin = commandsOf(app, { PULUMI_BACKEND_URL: server.url, PULUMI_ACCESS_TOKEN: server.token });
  await asAdmin.must(`team trust add ${trust} --role deployer --stacks */proj/ci`);
  expect(await asAdmin.must("team trust ls")).toMatch(/purlin +repo:shop:main +aud=purlin/);

  const { must, refuses } = commandsOf(app);
  await refuses(`login ${server.url} --oidc-token ${await job("repo:shop:fork")}`, /No trust of this server matches/);
  expect(await must(`login ${server.url} --oidc-token file://token`)).toContain("as ci:repo:shop:main.");
  await must("stack init ci");
  await refuses("stack init other", /HTTP 403/);
});
