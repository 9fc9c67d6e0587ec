import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch, writeFiles } from "../../../../test/support/files.js";
import { Workspace } from "../workspace/index.js";
import { login, logout, whoAmI } from "./index.js";

test("a login is remembered beside the Pulumi CLI's own, and a logout forgets only itself", async () => {
  const [cwd, home] = [scratch(), scratch()];
  const theirs = {
    accessTokens: { "https://cloud.invalid": "t" },
    accounts: { "https://cloud.invalid": { accessToken: "t" } },
  };
  writeFiles(home, { "credentials.json": JSON.stringify({ current: "https://cloud.invalid", ...theirs }) });
  const notices = [];
  const workspace = (env) =>
    new Workspace({ cwd, env: { PULUMI_HOME: home, ...env }, notice: (text) => notices.push(text) });
  await expect(login(workspace(), { local: true }, { token: "t" })).rejects.toThrow("is not a service");
  await expect(login(workspace(), { url: "s4://bucket" })).rejects.toThrow('Did you mean "s3"');

  await login(workspace(), { url: "file://./state" });
  expect(existsSync(join(cwd, "state"))).toBe(true);
  expect(await whoAmI(workspace())).toMatchObject({ url: `file://${cwd}/state`, source: "login" });
  await login(workspace({ PULUMI_BACKEND_URL: "file:///other" }), { url: "file://./state" });
  expect(notices).toEqual([expect.stringContaining("PULUMI_BACKEND_URL takes precedence")]);

  logout(workspace(), {});
  expect(JSON.parse(readFileSync(join(home, "credentials.json"), "utf8"))).toEqual(theirs);
  expect((await whoAmI(workspace())).source).toBe("default");
});

test("a new credentials file is private", async () => {
  const home = scratch();
  await login(new Workspace({ cwd: home, env: { PULUMI_HOME: home } }), { local: true });
  expect(statSync(join(home, "credentials.json")).mode & 0o777).toBe(0o600);
});
