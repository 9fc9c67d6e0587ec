// Installs the package as users do. These tests need an npm registry for its dependencies.
import { existsSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";
import { repoRoot, scratch, writeFiles } from "../../support/files.js";
import { must, run } from "../../support/process.js";
import { cleanEnv } from "../../support/project.js";

const NPM_INSTALL = ["npm", "install", "--no-audit", "--no-fund", "--prefer-offline"];
const PNPM_ADD = ["npx", "--yes", "pnpm@10", "add", "--prefer-offline"];
const ENTRY_POINTS = ["", "/automation", "/provider", "/policy", "/testing", "/system"].map((path) => `purlin${path}`);
const MOST_PACKAGES = 90;
const MOST_MEGABYTES = 100;
const tool = (name: string) => join(repoRoot, "test/node_modules/.bin", name);

// The settings of the `npm run` that started the tests must not reach the installers.
const installerEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_PATH$)/.test(name)),
);

let tarball: string;

beforeAll(async () => {
  const folder = scratch();
  const { stdout } = await must(["npm", "pack", "--silent", "--ignore-scripts", "--pack-destination", folder], {
    cwd: repoRoot,
  });
  tarball = join(folder, stdout.trim().split("\n").at(-1));
});

async function install(command: string[]): Promise<string> {
  const dir = join(scratch(), "new project");
  writeFiles(dir, {
    "package.json": "{}",
    "Pulumi.yaml": "name: first\nruntime: nodejs\n",
    "index.ts":
      'import * as system from "purlin/system";\nnew system.File("note", { path: "note.txt", content: "hello" });\n',
  });
  await must(command, { cwd: dir, env: installerEnv });
  return dir;
}

/** With no login and no passphrase. */
async function expectFirstRunWorks(dir: string) {
  const env = { ...cleanEnv(), HOME: scratch(), PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: "true" };
  const purlin = (...args: string[]) => must([join(dir, "node_modules/.bin/purlin"), ...args], { cwd: dir, env });
  expect((await purlin("stack", "init", "dev")).stderr).toMatch(/back/i);
  expect((await purlin("up", "--yes")).output).not.toMatch(/passphrase/i);
  expect(readFileSync(join(dir, "note.txt"), "utf8")).toBe("hello");
  await purlin("destroy", "--yes");
  expect(existsSync(join(dir, "note.txt"))).toBe(false);
}

describe("the tarball under npm", () => {
  let dir: string;
  beforeAll(async () => {
    dir = await install([...NPM_INSTALL, tarball]);
  });

  test("deploys a first program", () => expectFirstRunWorks(dir));

  test("brings few packages", async () => {
    const { stdout } = await must(["npm", "ls", "--all", "--parseable"], { cwd: dir, env: installerEnv });
    expect(stdout.trim().split("\n").slice(1).length).toBeLessThanOrEqual(MOST_PACKAGES);
  });

  test("takes little room", async () => {
    const { stdout } = await must(["du", "-sm", "node_modules"], { cwd: dir });
    expect(Number.parseInt(stdout)).toBeLessThanOrEqual(MOST_MEGABYTES);
  });

  test("is copied into a new project, for its clones", async () => {
    const site = join(scratch(), "site");
    const create = [join(dir, "node_modules/.bin/purlin"), "new", "--generate-only", "--dir", site];
    await must(create, { cwd: dir, env: { ...cleanEnv(), HOME: scratch() } });
    const { dependencies } = JSON.parse(readFileSync(join(site, "package.json"), "utf8"));
    expect(dependencies.purlin).toMatch(/^file:vendor\//);
    expect(existsSync(join(site, dependencies.purlin.slice("file:".length)))).toBe(true);
  });

  test("names the package that reading a provider needs, and finds it in the provider's folder", async () => {
    const provider = join(scratch(), "shop");
    const options = { cwd: dir, env: { ...cleanEnv(), HOME: scratch() } };
    const purlin = join(dir, "node_modules/.bin/purlin");
    await must([purlin, "new", "provider", "--dir", provider, "--yes"], options);
    const refused = await run([purlin, "package", "get-schema", provider], options);
    expect(refused.stderr).toContain("`npm install --save-dev ts-morph@28`");
    symlinkSync(realpathSync(join(repoRoot, "node_modules/ts-morph")), join(provider, "node_modules/ts-morph"));
    const { stdout } = await must([purlin, "package", "get-schema", provider], options);
    expect(JSON.parse(stdout).name).toBe("shop");
  });

  test.each(ENTRY_POINTS)("%s has the same names under import and require", async (name) => {
    const script = `import("${name}").then((imported) => {
      console.log(JSON.stringify(Object.keys(require("${name}")).filter((key) => !(key in imported))));
    })`;
    expect((await must([process.execPath, "-e", script], { cwd: dir, env: cleanEnv() })).output).toBe("[]\n");
  });

  test.each([
    ["use.ts", "commonjs"],
    ["use.mts", "nodenext"],
  ])("has types that TypeScript 5.9 accepts from %s, as %s", async (file, module) => {
    writeFiles(dir, {
      [file]: ENTRY_POINTS.map((name, index) => `export * as entry${index} from "${name}";\n`).join(""),
    });
    const flags = ["--strict", "--noEmit", "--target", "es2022", "--module", module];
    expect((await must([tool("tsc"), ...flags, file], { cwd: dir })).output).toBe("");
  });
});

test("the tarball under pnpm deploys a first program", async () => {
  await expectFirstRunWorks(await install([...PNPM_ADD, tarball]));
});

test("the git repository under npm deploys a first program", async () => {
  await expectFirstRunWorks(await install([...NPM_INSTALL, `git+${pathToFileURL(repoRoot).href}`]));
});

test("the tarball passes publint and arethetypeswrong", async () => {
  await must([tool("publint"), "run", "--strict", tarball]);
  const { stdout } = await must([tool("attw"), "--no-definitely-typed", tarball]);
  expect(stdout).toContain("No problems found");
});
