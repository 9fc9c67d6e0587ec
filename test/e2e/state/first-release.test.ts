import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { linkPackage } from "../../support/files.js";
import { project } from "../../support/project.js";

const FIXTURE = join(__dirname, "fixtures/first-release");

/** Each folder of the fixture has a `backend`, and may have a `project` and a `home`. */
function opened(folder: string, passphrase?: string) {
  const app = project({}, { env: { PULUMI_CONFIG_PASSPHRASE: passphrase } });
  cpSync(join(FIXTURE, folder), dirname(app.dir), { recursive: true });
  const json = async (...args: string[]) => JSON.parse((await app.must(...args)).stdout);
  return { ...app, json };
}

test("a stack of the first release opens whole, follows its plan, and is taken down", async () => {
  const app = opened(".");
  app.env.PULUMI_STACK = "dev";
  linkPackage(app.dir, "words", join(app.dir, "sdks/words"));
  expect(await app.json("stack", "tag", "ls", "--json")).toMatchObject({ team: "web" });
  expect(await app.json("stack", "history", "--json", "--show-secrets")).toMatchObject([
    { version: 1, config: { "proj:token": { value: "amber-otter-7" } }, resourceChanges: { create: 6 } },
  ]);
  const exported = JSON.parse(app.read("export.json"));
  expect(await app.json("stack", "export", "--version", "1")).toEqual(exported);
  const backups = join(app.backend, ".pulumi/backups/proj/dev");
  await app.must("stack", "import", "--file", join(backups, readdirSync(backups)[0]));
  expect(await app.resources()).toEqual(exported.deployment.resources);

  await app.must("up", "--yes", "--skip-preview", "--plan", "plan.json");
  expect(app.read("site/page.txt")).toBe("second");
  expect(await app.outputs()).toEqual({ loud: "HELLO", token: "amber-otter-7" });

  await app.must("stack", "import", "--file", "export.json");
  // Only the stored code is left to delete the dynamic resource with.
  app.write({ "index.js": "", "lease.js": "", "site/page.txt": "first" });
  await app.must("destroy", "--yes", "--skip-preview");
  const left = ["lease.txt", "site/page.txt", "withdrawn.txt"].filter((name) => existsSync(join(app.dir, name)));
  expect(left).toEqual(["withdrawn.txt"]);
});

test("a package of the first release is generated again, and only its own files are touched", async () => {
  const app = opened(".");
  app.write({
    "sdks/words/NOTES.txt": "mine",
    "words/index.ts": app.read("words/index.ts").replaceAll("Shout", "Yell"),
  });
  await app.must("package", "add", "./words");
  const present = ["NOTES.txt", "shout.js", "yell.js"].filter((name) => existsSync(join(app.dir, "sdks/words", name)));
  expect(present).toEqual(["NOTES.txt", "yell.js"]);
});

test("its killed update keeps its lock, and its journal is taken up", async () => {
  const app = opened("crashed", "old");
  app.env.PULUMI_STACK = "crashed";
  expect((await app.run("stack", "restore", "1", "--yes")).stderr).toContain("ci@builder.test (purlin up");
  // `cancel` would wait for an answer from that host.
  rmSync(join(app.backend, ".pulumi/locks"), { recursive: true });
  await app.must("cancel", "--yes");
  const { version, checkpoint } = JSON.parse(readFileSync(join(app.backend, ".pulumi/stacks/crashed.json"), "utf8"));
  expect([version, checkpoint.latest.resources.at(-1).outputs.stdout]).toEqual([3, expect.stringMatching(/^migrated/)]);
});

test("its interrupted change of key opens with the new passphrase", async () => {
  const app = opened("key-change", "new");
  app.env.PULUMI_STACK = "crashed";
  expect(await app.outputs()).toEqual({ token: "violet-heron-3" });
  expect((await app.must("config", "get", "token")).stdout).toBe("violet-heron-3\n");
});

test("the first release's command, which enters a project's copy by a path, is told what to install", () => {
  expect(() => require("../../../dist/protocol/src/rpc/index.js")).toThrow(/install Purlin \d+\.\d+\.\d+ in place/);
});
