import { cpSync, existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { repoRoot } from "../../support/files.js";
import { start, waitUntil } from "../../support/process.js";
import { project } from "../../support/project.js";

test("the example service keeps one stack for each tenant", async () => {
  const { dir, env, read } = project();
  cpSync(join(repoRoot, "examples/tenants"), dir, { recursive: true });
  const tsx = createRequire(join(repoRoot, "package.json")).resolve("tsx/cjs");
  const server = start([process.execPath, "--require", tsx, "server.ts"], { cwd: dir, env: { ...env, PORT: "0" } });
  onTestFinished(() => void server.child.kill());
  await waitUntil("the service", () => server.soFar().includes("\n"));
  const origin = /http:\S+/.exec(server.soFar())?.[0] ?? expect.unreachable(server.soFar());
  const ask = async (method: string, path: string) => {
    const response = await fetch(origin + path, { method });
    return { status: response.status, body: await response.json() };
  };

  const [acme] = await Promise.all([ask("PUT", "/tenants/acme"), ask("PUT", "/tenants/zenith")]);
  expect(acme).toEqual({ status: 200, body: { settings: "tenant-acme/settings.env", changes: { create: 4 } } });
  expect(read("tenant-zenith/settings.env")).toMatch(/^TENANT=zenith\nPASSWORD=.{24}\n$/);
  expect((await ask("DELETE", "/tenants/acme")).status).toBe(200);
  expect(existsSync(join(dir, "tenant-acme"))).toBe(false);
  expect((await ask("DELETE", "/tenants/acme")).status).toBe(404);
  expect((await ask("GET", "/tenants")).body).toEqual(["zenith"]);
});
