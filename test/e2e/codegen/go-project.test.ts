// What the commands do in a Go project. There is no Go on PATH.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runHere } from "../../support/built-cli.js";
import { project } from "../../support/project.js";

const GO_MOD = "module example.test/app // mine\n\ngo 1.25\n\nrequire (\n\texample.test/other v1.0.0\n)\n";
const BASE = "github.com/acme/shop/sdk/v2/go/shop";

function schema(more = {}) {
  const resources = { "shop:index:Shelf": {}, "shop:index:Box": { properties: { size: { type: "string" } } } };
  return JSON.stringify({
    name: "shop",
    version: "2.1.0",
    resources,
    language: { go: { importBasePath: BASE } },
    ...more,
  });
}

function goProject(files = {}) {
  const box = project({
    "Pulumi.yaml": "name: proj\nruntime: go\n",
    "go.mod": GO_MOD,
    "shop.json": schema(),
    ...files,
  });
  const run = (line: string) => runHere(line.split(" "), { cwd: box.dir, env: { ...box.env, PATH: "" } });
  const must = async (line: string) => {
    const result = await run(line);
    expect(result.code, result.output).toBe(0);
    return result.output;
  };
  return { ...box, run, must, has: (path: string) => existsSync(join(box.dir, path)) };
}

test("add links the published module's path, keeps its flags, and rm undoes it", async () => {
  const app = goProject();
  expect(await app.must("package add ./shop.json --only Shelf")).toContain(`import "${BASE}"`);
  const linked = `${GO_MOD}\nrequire github.com/acme/shop/sdk/v2 v2.1.0\n\nreplace github.com/acme/shop/sdk/v2 => ./sdks/shop\n`;
  await app.must("package add ./shop.json");
  expect(app.read("go.mod")).toBe(linked);
  expect(["shelf", "box"].map((name) => app.has(`sdks/shop/go/shop/${name}.go`))).toEqual([true, false]);
  const listed = async () => JSON.parse(await app.must("package ls --json"));
  expect(await listed()).toMatchObject([{ packageName: BASE, version: "2.1.0", status: "current" }]);
  app.write({ "shop.json": schema({ version: "2.2.0" }) });
  expect(await listed()).toMatchObject([{ status: "stale" }]);

  await app.must("package add ./shop.json --name example.test/store");
  expect(app.read("go.mod")).toBe(
    `${GO_MOD}\nrequire example.test/store v0.0.0\n\nreplace example.test/store => ./sdks/shop\n`,
  );
  await app.must("package rm shop");
  expect([app.read("go.mod"), app.read("Pulumi.yaml"), app.has("sdks")]).toEqual([
    GO_MOD,
    "name: proj\nruntime: go\n",
    false,
  ]);
});

test("an upgrade moves the required version, and tells what breaks in Go alone", async () => {
  const functions = { "shop:index:getCrate": { outputs: { properties: { size: { type: "string" } } } } };
  const app = goProject({ "shop.json": schema({ functions }) });
  await app.must("package add ./shop.json");
  app.write({ "go.mod": app.read("go.mod").replace("v2.1.0", "v2.1.0 // since v2.1.0") });
  const resources = { ...JSON.parse(schema()).resources, "shop:index:Crate": {} };
  app.write({ "shop.json": schema({ functions, resources, version: "2.2.0" }) });
  expect(await app.must("package add ./shop.json")).toMatch(/breaking changes:\n.*`GetCrate` to `LookupCrate`/);
  expect(app.read("go.mod")).toContain("require github.com/acme/shop/sdk/v2 v2.2.0 // since v2.1.0\n");
});

test("another replacement of the module, and the flags of Node.js, are refused", async () => {
  const app = goProject({ "go.mod": `${GO_MOD}\nreplace (\n\tgithub.com/acme/shop/sdk/v2 => ../fork\n)\n` });
  expect((await app.run("package add ./shop.json")).output).toContain("is replaced by ../fork already");
  expect((await app.run("package add ./shop.json --format")).output).toContain("--format is for Node.js");
  expect(app.has("sdks")).toBe(false);
  await app.must("package add ./shop.json --force");
  expect(app.read("go.mod")).not.toContain("fork");
});

test("gen-sdk keeps a go.mod that was tidied, and writes none inside the maintainer's module", async () => {
  const app = goProject();
  const generate = "package gen-sdk shop.json --language go";
  expect((await app.run(generate)).output).toContain("go mod init github.com/acme/shop/sdk/v2`");
  app.write({ "sdk/go/go.mod": `${app.read("sdk/go/go.mod")}\nrequire example.test/more v1.0.0 // indirect\n` });
  await app.must(`${generate} --check`);
  app.write({ "sdk/go.mod": "module github.com/acme/shop/sdk/v2\n" });
  await app.must(generate);
  expect([app.has("sdk/go/go.mod"), app.has("sdk/go/shop/shelf.go")]).toEqual([false, true]);
  expect((await app.run("package gen-sdk shop.json --language dotnet")).output).toContain("package get-schema");
});

test("schema diff counts what breaks Go for a schema with Go's options, and else only tells of it", async () => {
  const resources = {
    "shop:index:Shelf": {},
    "shop:index:Box": { properties: { size: { type: "string" } }, required: ["size"] },
  };
  const app = goProject({
    "next.json": schema({ resources }),
    "plain.json": schema({ language: {} }),
    "plain-next.json": schema({ resources, language: {} }),
  });
  const diff = async (words: string) => JSON.parse(await app.must(`schema diff ${words} --json`));
  const change = expect.objectContaining({ kind: "language", pointer: "/resources/shop:index:Box/properties/size" });
  expect(await diff("shop.json next.json")).toMatchObject({ bump: "major", changes: [change, { bump: "minor" }] });
  expect(await diff("plain.json plain-next.json")).toMatchObject({ bump: "minor", otherLanguages: [change] });
  expect(await diff("plain.json plain-next.json --language go")).toMatchObject({ bump: "major" });
});

test("new writes a Go program and nothing of Node.js", async () => {
  const app = goProject();
  expect(await app.must("new program --language go --dir site --generate-only")).toContain(
    "Pulumi.yaml, README.md, go.mod, main.go.",
  );
});
