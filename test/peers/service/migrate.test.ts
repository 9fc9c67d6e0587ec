import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { scratch } from "../../support/files.js";
import { ledgerProject } from "../../support/ledger.js";
import { pulumiCli } from "../../support/peers.js";
import { must, run } from "../../support/process.js";
import { project } from "../../support/project.js";
import { startService } from "./support/services.js";
import { commandsOf } from "./support/site.js";

const NOW = "--yes --skip-preview";
const PROGRAM = `exports.token = entry("a", { value: new pulumi.Config().requireSecret("password") }).token;`;

let first, second;
beforeAll(async () => {
  [first, second] = [await startService(), await startService()];
});
afterAll(() => Promise.all([first?.close(), second?.close()]));

async function logInTo(app, ...services) {
  for (const { url, server } of services)
    await commandsOf(app, { PULUMI_ACCESS_TOKEN: server.token }).must(`login ${url}`);
}

test("a stack goes from a disk to a service, to another, and back, with all that it has", async () => {
  const app = ledgerProject(PROGRAM);
  const on = (url: string) => commandsOf(app, { PULUMI_BACKEND_URL: url });
  const disk = `file://${app.backend}`;
  await logInTo(app, first, second);
  await on(disk).must("stack init dev");
  await on(disk).must("config set --secret password hunter2-in-config");
  await on(disk).must("stack tag set team web");
  await on(disk).must(`up ${NOW} --message first`);
  const [original] = await on(disk).json("stack history --json --show-secrets");

  async function move(from: string, to: string) {
    await on(from).must(`stack migrate --to ${to}`);
    await on(from).must(`stack migrate --to ${to}`);
    await on(from).refuses(`up ${NOW}`, /has moved to/);
    const there = on(to);
    expect([await there.must("config get password"), await there.must("stack tag get team")]).toEqual([
      "hunter2-in-config",
      "web",
    ]);
    expect((await there.json("stack history --json --show-secrets")).at(-1)).toEqual(original);
    expect(await there.must("stack export --version 1 --show-secrets")).toContain("made-by-the-provider");
    await there.must("preview --expect-no-changes");
  }

  await move(disk, first.url);
  await on(first.url).must("stack change-secrets-provider service");
  await move(first.url, second.url);
  await on(second.url).refuses(`stack migrate --to ${disk}`, /already exists/);
  await on(disk).must("stack rm dev --yes --force");
  await move(second.url, disk);
  await move(disk, second.url);
});

test("with no login at the destination, the advice does not leave the source", async () => {
  const { must, refuses } = commandsOf(project({}));
  await must("stack init dev");
  await refuses(`stack migrate --to ${first.url}`, /destination.*Set PULUMI_ACCESS_TOKEN.*to come back/s);
});

test("a migration that is run again does not bring back a stack that was renamed at its destination", async () => {
  const app = project({});
  await logInTo(app, first);
  const [here, there] = [commandsOf(app), commandsOf(app, { PULUMI_BACKEND_URL: first.url })];
  await here.must("stack init before");
  await here.must(`stack migrate --to ${first.url}`);
  await there.must("stack rename after -s before");
  await here.refuses(`stack migrate --to ${first.url} -s before`, /has already moved/);
  await there.refuses("stack export -s before", /before/);
});

test("the Pulumi CLI updates the new copy, and refuses the old one", async () => {
  const app = ledgerProject(`entry("a", {});`, { env: { PULUMI_DISABLE_REGISTRY_RESOLVE: "true" } });
  const moved = `file://${scratch()}`;
  for (const line of ["stack init dev", `up ${NOW}`, `stack migrate --to ${moved}`]) await commandsOf(app).must(line);
  const destroy = [await pulumiCli(), "destroy", "--yes", "--skip-preview", "--stack", "dev"];
  const refused = await run(destroy, { cwd: app.dir, env: app.env });
  expect(refused.output).toContain("stack-was-migrated-to-another-backend");
  expect(app.cloud()).toEqual(["a-1"]);
  await must(destroy, { cwd: app.dir, env: { ...app.env, PULUMI_BACKEND_URL: moved } });
  expect(app.cloud()).toEqual([]);
});

/** Passes requests on until `cutAfter` changes have been made, and then answers none, as if the client had died. */
async function startCutter({ url, server }, fuse) {
  const proxy = createServer((incoming, outgoing) => {
    const isLock = incoming.url!.includes("/locks/");
    if (fuse.changesLeft <= 0 && !isLock) return outgoing.writeHead(503).end();
    const isChange = incoming.method !== "GET" && !isLock && !incoming.url!.includes("crypt");
    const isLast = isChange && --fuse.changesLeft === 0;
    const forwarded = request(url + incoming.url, { method: incoming.method, headers: incoming.headers }, (answer) => {
      answer.pipe(outgoing.writeHead(isLast ? 503 : answer.statusCode!, answer.headers));
    });
    incoming.pipe(forwarded);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => proxy.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`, server };
}

test.each(["service to service", "service to disk", "disk to service"])(
  "%s: a migration that is cut after any change leaves at most one live copy, and can be run again",
  async (route) => {
    const fuse = { changesLeft: Infinity };
    const services = [await startCutter(first, fuse), await startCutter(second, fuse)];
    const [from, to] = route
      .split(" to ")
      .map((kind, index) => (kind === "disk" ? `file://${scratch()}` : services[index].url));
    const app = project({}, { env: { PURLIN_BACKEND_RETRY_SECONDS: "0" } });
    const [source, target] = [from, to].map((url) => commandsOf(app, { PULUMI_BACKEND_URL: url }));
    await logInTo(app, ...services);

    let cuts = 0;
    for (let isCut = true; isCut;) {
      const name = `${route.replaceAll(" ", "-")}-${++cuts}`;
      const secret = {
        "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270",
        plaintext: '"in-state"',
      };
      const resources = [{ urn: `urn:pulumi:${name}::proj::a:b:C::x`, type: "a:b:C", outputs: { secret } }];
      await source.must(`stack init ${name}`);
      await source.must("config set --secret password in-config");
      await source.must("stack tag set team web");
      await source.must("stack import", JSON.stringify({ version: 3, deployment: { resources } }));

      fuse.changesLeft = cuts;
      isCut = (await source.run(`stack migrate --to ${to}`)).code !== 0;
      fuse.changesLeft = Infinity;
      const attempts = [
        await source.run(`config get password -s ${name}`),
        await target.run(`config get password -s ${name}`),
      ];
      const edits = [
        await source.run(`state repair --yes -s ${name}`),
        await target.run(`state repair --yes -s ${name}`),
      ];
      const live = [0, 1].filter((side) => edits[side].code === 0);
      expect(live.length).toBeLessThan(2);
      for (const side of live) expect(attempts[side].output.trim()).toBe("in-config");

      await source.must(`stack migrate --to ${to} -s ${name}`);
      await source.refuses(`state repair --yes -s ${name}`, /has moved to/);
      expect(await target.must(`config get password -s ${name}`)).toBe("in-config");
      expect(await target.must(`stack export --show-secrets -s ${name}`)).toContain("in-state");
      expect(await target.json(`stack tag ls --json -s ${name}`)).toEqual({ team: "web" });
      expect(await target.json(`stack history --json -s ${name}`)).toHaveLength(2);
    }
    expect(cuts).toBeGreaterThan(1);
  },
);
