import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { indexDestination } from "./destination.js";
import { isLineNaming, pyprojectLinks, pyprojectNames, withLineFor, withoutLines } from "./requirements.js";

test.each([
  ["an empty file", "", "-e ./sdks/shop\n"],
  ["a file with no final newline", "pulumi # pinned", "pulumi # pinned\n-e ./sdks/shop\n"],
  ["CRLF", "pulumi\r\n", "pulumi\r\n-e ./sdks/shop\r\n"],
  ["a file that has it", "--editable sdks/shop/ # ours\n", "--editable sdks/shop/ # ours\n"],
  ["Pulumi's line for it", "sdks/shop\npulumi\n", "pulumi\n-e ./sdks/shop\n"],
  ["a longer name", "-e ./sdks/shops\n", "-e ./sdks/shops\n-e ./sdks/shop\n"],
])("the line is added to %s", (_name, before, after) => {
  expect(withLineFor(before, "./sdks/shop")).toBe(after);
});

test("a published package goes with its hashes, and no other does", () => {
  const text = "Pulumi.Shop==1.0 \\\n  --hash=sha256:00\npulumi-shops\n# pulumi_shop\n";
  expect(withoutLines(text, (line) => isLineNaming(line, "pulumi_shop"))).toBe("pulumi-shops\n# pulumi_shop\n");
});

test.each([
  ['dependencies = ["pulumi", "pulumi-shop>=1"]', true, false],
  ['pulumi_shop = "^1.0"', true, false],
  ['pulumi-shop = { path = "sdks/shop", develop = true }', true, true],
  ['name = "pulumi-shop"\n# "pulumi-shop"', false, false],
])("pyproject.toml with %s", (text, names, links) => {
  expect([pyprojectNames(text, "pulumi_shop"), pyprojectLinks(text, "./sdks/shop")]).toEqual([names, links]);
});

const PYPIRC =
  "[pypi]\npassword = public\n\n[own]\nrepository: https://own.test/upload\nusername: ada\npassword: private\n";

test.each([
  [undefined, {}, "https://pypi.org/simple/", "__token__:public"],
  ["testpypi", {}, "https://test.pypi.org/simple/", undefined],
  ["own", {}, "https://own.test/simple/", "ada:private"],
  ["https://own.test/upload/", {}, "https://own.test/simple/", "ada:private"],
  ["https://other.test", {}, "https://other.test/simple/", undefined],
  ["https://bo:100%zz@other.test", {}, "https://other.test/simple/", "bo:100%zz"],
  ["https://bo:p%40ss@other.test", {}, "https://other.test/simple/", "bo:p@ss"],
  [
    undefined,
    { UV_PUBLISH_URL: "https://other.test", UV_PUBLISH_TOKEN: "t" },
    "https://other.test/simple/",
    "__token__:t",
  ],
  [undefined, { TWINE_REPOSITORY: "own", TWINE_PASSWORD: "new" }, "https://own.test/simple/", "ada:new"],
])("the registry %s with %j", (registry, env, simple, credentials) => {
  const home = mkdtempSync(join(tmpdir(), "pypirc-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  writeFileSync(join(home, ".pypirc"), PYPIRC);
  const destination = indexDestination({ registry }, { ...env, HOME: home });
  expect(destination.simple.href).toBe(simple);
  expect(destination.authorization && atob(destination.authorization.slice("Basic ".length))).toBe(credentials);
});
