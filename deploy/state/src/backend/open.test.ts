import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch, writeFiles } from "../../../../test/support/files.js";
import { must } from "../../../../test/support/process.js";
import { requirePeers } from "../clients/peers.js";
import { contextWith, deploy, item, newStack } from "../test-support/stacks.js";
import { saveLogin } from "./credentials.js";
import { describeRun, openBackend, redactUrl, resolveBackendUrl } from "./index.js";

test("the backend is the variable's, then the project's, then the login's, then the home's", () => {
  const context = contextWith();
  const project = { dir: "/work/shop", backendUrl: "file://../state" };
  expect(resolveBackendUrl({ env: { HOME: "/home/u" }, cwd: "/" })).toBe("file://~");
  expect(resolveBackendUrl(context)).toBe(`file://${context.env.PULUMI_HOME}`);
  saveLogin(context, "s3://login");
  expect(resolveBackendUrl(context)).toBe("s3://login");
  expect(resolveBackendUrl(context, project)).toBe("file:///work/state");
  expect(resolveBackendUrl(contextWith({ PULUMI_BACKEND_URL: "gs://v" }), project)).toBe("gs://v");
});

test("a home with awkward characters works, and reading writes nothing", async () => {
  const home = join(scratch(), "My Infra/café #2 100%25?");
  const context = contextWith({ PULUMI_HOME: home });
  const backend = await openBackend(resolveBackendUrl(context), context);
  expect([await backend.listStacks(), existsSync(home)]).toEqual([[], false]);
  await newStack(backend);
  expect(readdirSync(join(home, ".pulumi/stacks/proj"))).toEqual(["dev.json"]);
});

test("a backend in the legacy layout keeps it", async () => {
  const folder = scratch();
  writeFiles(folder, { ".pulumi/stacks/old.json": '{"version":3,"checkpoint":{"stack":"old"}}' });
  const backend = await openBackend(`file://${folder}`, contextWith());
  await deploy(await newStack(backend), item("a"));
  expect((await backend.listStacks({ project: "proj" })).map(({ fullName }) => fullName)).toEqual(["dev", "old"]);
  expect(readdirSync(join(folder, ".pulumi/history"))).toEqual(["dev"]);
  expect(existsSync(join(folder, ".pulumi/meta.yaml"))).toBe(false);
});

test.each(["", "..", "a b", "acme/dev", "organization/../dev", "organization/a/b/c", "x".repeat(101)])(
  "the stack name %j is refused",
  async (name) => {
    const backend = await openBackend(`file://${scratch()}`, contextWith());
    expect(() => backend.parseStackName(name, "proj")).toThrow(
      expect.objectContaining({ code: expect.stringMatching(/invalid-name/) }),
    );
  },
);

test.each([
  ["file:///no/such/folder", "does not exist"],
  ["https://cloud.invalid", "You are not logged in"],
  ["https://me:hunter2@cloud.invalid", "is not the URL of a service"],
  ["/some/path", "file://"],
  ["s3://", "names no bucket"],
  ["s3://b?s3ForcePathstyle=true", 'Did you mean "s3ForcePathStyle"'],
  ["azblob://c", "AZURE_STORAGE_ACCOUNT"],
  ["postgres://u:hunter2@127.0.0.1/db?table=a;b", "postgres://u:****@127.0.0.1"],
])("the URL %s is refused before any request", async (url, message) => {
  await expect(openBackend(url, contextWith())).rejects.toThrow(message);
});

test("passwords are hidden wherever a URL has them", () => {
  expect(redactUrl("postgres://u:p/@ss@h/db?password=x&table=t")).toBe("postgres://u:****@h/db?password=****&table=t");
});

test("a missing client gets its install command", () => {
  expect(() => requirePeers(["pg", "not-installed"], "x://", contextWith())).toThrow("`npm install not-installed`");
});

test("a run is described by its user and commit", async () => {
  const dir = scratch();
  const env = { PATH: process.env.PATH, HOME: dir };
  const git = (...args) =>
    must(["git", "-c", "user.name=Dev", "-c", "user.email=d@x.test", ...args], { cwd: dir, env });
  await git("init", "-b", "trunk");
  expect(Object.keys(await describeRun({ env }, dir))).toEqual(["purlin.user", "purlin.host", "purlin.version"]);
  await git("commit", "--allow-empty", "-m", "Add a bucket");
  writeFiles(dir, { new: "" });
  expect(await describeRun({ env }, dir)).toMatchObject({
    "git.head": (await git("rev-parse", "HEAD")).stdout.trim(),
    "git.headName": "refs/heads/trunk",
    "git.author": "Dev",
    "git.subject": "Add a bucket",
    "git.dirty": "true",
  });
});
