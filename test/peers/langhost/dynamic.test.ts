import { existsSync, readdirSync, readFileSync, realpathSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { linkPackage, repoRoot } from "../../support/files.js";
import { must, waitUntil } from "../../support/process.js";
import { project, publishedSdk, purlinCommand, type TestProject } from "../../support/project.js";
import { takeCalls, TICKET_FILES, TICKET_SOURCE, ticketProgram } from "../../support/tickets.js";

const UP = ["up", "--yes", "--skip-preview"];
const DESTROY = ["destroy", "--yes", "--skip-preview"];
const REFRESH = ["refresh", "--yes", "--skip-preview"];

async function started(files: Record<string, string>, options = {}) {
  const box = project(files, options);
  await box.must("stack", "init", "dev");
  return box;
}

async function withTickets(body: string, more = {}) {
  const box = await started({ ...TICKET_FILES, ...ticketProgram(body), ...more });
  await box.must("config", "set", "--secret", "token", "first-token");
  return box;
}

function storedText({ backend }: TestProject) {
  const files = readdirSync(backend, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map((file) => readFileSync(join(file.parentPath, file.name), "utf8")).join("\n");
}

const dynamicOf = async (box: TestProject) => (await box.resources()).filter((r: any) => r.type.includes(":dynamic"));

/** A resource on a provider that is written in place. */
const inPlace = (provider: string, rest = "") => ({
  "index.js": `const pulumi = require("@pulumi/pulumi"); const fs = require("node:fs");
    class Thing extends pulumi.dynamic.Resource {}
    const provider = { ${provider} };
    ${rest || 'new Thing(provider, "a", {});'}`,
});

test("a provider is ordinary code, whose current version always runs", async () => {
  const box = await withTickets(`const a = new Ticket("a", "a");
    const group = new pulumi.ComponentResource("test:index:Group", "group");
    export const loud = a.loud.apply((text) => new Ticket("a", text + "2", { parent: group }, "inner").loud);`);
  await box.must(...UP);
  expect(takeCalls(box.dir)).toEqual(["v1 create A2 inner first-token", "v1 create a main first-token"]);
  const [first] = await dynamicOf(box);
  expect(Object.keys(first.outputs).sort()).toEqual(["__provider", "__settings", "loud", "mark", "title"]);
  expect(first.inputs.__provider).toHaveProperty("ciphertext");
  expect(storedText(box)).not.toMatch(/first-token|captured-key|H4sI/);

  box.write({ "ticket.ts": TICKET_SOURCE.replace("v1", "v2") });
  await box.must("config", "set", "--secret", "token", "second-token");
  const moved = join(box.dir, "../moved");
  renameSync(box.dir, moved);
  const inMoved = (...args: string[]) =>
    must([...purlinCommand, ...args, "--stack", "dev"], { cwd: moved, env: box.env });
  await inMoved("preview", "--expect-no-changes");
  await inMoved(...DESTROY);
  expect(takeCalls(moved)).toEqual(["v2 delete T-A2 inner second-token", "v2 delete T-a main second-token"]);
});

test("in an ES module: import adopts through read, refresh reads, and a change updates", async () => {
  const manifest = { "package.json": '{ "type": "module" }' };
  const box = await withTickets('new Ticket("t", "7", { import: "T-7" });', manifest);
  await box.must(...UP);
  expect(takeCalls(box.dir)).toEqual(["v1 read T-7 main first-token"]);
  box.write({ "ticket.ts": TICKET_SOURCE.replace("v1", "v2") });
  await box.must(...REFRESH);
  box.write(ticketProgram('export const loud = new Ticket("t", pulumi.secret("hidden")).loud;'));
  await box.must(...UP);
  expect(takeCalls(box.dir)).toEqual(["v2 read T-7 main first-token", "v2 update T-7 main first-token"]);
  expect((await dynamicOf(box))[0].outputs.title).toHaveProperty("ciphertext");
});

test("a resource is deleted after its code has left, with the newest code there is", async () => {
  const tickets = (names: string) =>
    ticketProgram(`const config = new pulumi.Config();
      for (const name of ${JSON.stringify(names.split(""))}) new Ticket(name, name, {}, config.require("queue") + name);
      if (config.getBoolean("extra")) new Ticket("x", "x");`);
  const box = await withTickets("", tickets("abc"));
  await box.must(...UP, "-c", "queue=q", "-c", "extra=true");
  takeCalls(box.dir);

  box.write({ ...tickets("bc"), "ticket.ts": TICKET_SOURCE.replace("v1", "v2") });
  await box.must(...UP, "-c", "extra=false");
  expect(takeCalls(box.dir)).toEqual(["v2 delete T-a qa first-token", "v2 delete T-x main first-token"]);

  rmSync(join(box.dir, "ticket.ts"));
  box.write({ "index.ts": "export {};" });
  await box.must("config", "rm", "queue");
  await box.must("config", "set", "--secret", "token", "second-token");
  await box.must(...UP);
  expect(takeCalls(box.dir)).toEqual(["v2 delete T-b qb second-token", "v2 delete T-c qc second-token"]);
  expect(await dynamicOf(box)).toEqual([]);
});

test("stored code that uses const enums deletes its resource once its files are gone", async () => {
  const box = await started({
    "index.ts": 'import "./parts/thing";',
    "parts/size.ts": "export const enum Size { Large = 3 }",
    "parts/tier.d.ts": 'export declare const enum Tier { Gold = "gold" }',
    "parts/thing.ts": `import * as pulumi from "purlin";
      import { Size } from "./size";
      import { Tier } from "./tier";
      class Thing extends pulumi.dynamic.Resource {}
      const remove = async () => require("node:fs").writeFileSync("deleted.txt", Tier.Gold + Size.Large);
      new Thing({ create: async () => ({ id: "a" }), delete: remove }, "a", {});`,
  });
  await box.must(...UP);
  rmSync(join(box.dir, "parts"), { recursive: true });
  box.write({ "index.ts": "export {};" });
  await box.must(...UP);
  expect(box.read("deleted.txt")).toBe("gold3");
});

test("a failing delete names its line, and can be mended while the provider serves another resource", async () => {
  const create = "async create() { return { id: 'i' }; }";
  const both = 'new Thing(provider, "a", {}); new Thing(provider, "b", {});';
  const onlyB = 'new Thing(provider, "b", {});';
  const broken = `${create}, async delete() { throw new Error("no access"); }`;
  const box = await started(inPlace(broken, both));
  await box.must(...UP);
  box.write(inPlace(broken, onlyB));
  const failed = await box.run(...UP);
  expect(failed.code).not.toBe(0);
  expect(failed.output).toMatch(/no access\s+at .*index\.js:3/);
  expect(failed.output).not.toContain(repoRoot);
  box.write(inPlace(`${create}, async delete() {}`, onlyB));
  await box.must(...UP);
  rmSync(join(box.dir, "index.js"));
  await box.must(...DESTROY);
  expect(await box.resources()).toEqual([]);
});

test("an open connection does not hold up the run, and a half-made resource is saved", async () => {
  const box = await started(
    inPlace(
      `async create({ fail }) {
        setInterval(() => {}, 1000);
        require("node:net").createServer().listen(0, "127.0.0.1");
        if (fail) throw Object.assign(new Error("not ready"), { id: "half", properties: { size: 1 } });
        return { id: "whole", outs: { at: new Date(0), big: 10n } };
      }`,
      'new Thing(provider, "b", { fail: true }, { dependsOn: new Thing(provider, "a", {}) });',
    ),
  );
  expect((await box.run(...UP)).output).toContain("not ready");
  expect(await dynamicOf(box)).toMatchObject([
    { id: "whole", outputs: { at: "1970-01-01T00:00:00.000Z", big: "10" } },
    { id: "half", outputs: { size: 1 } },
  ]);
  await box.must(...UP);
});

test("a provider uses a native module, also once its code has left the project", async () => {
  const box = await started(
    inPlace(
      `create: async () => ({ id: minified("a { color: #ff0000 }") }),
       delete: async () => fs.writeFileSync("deleted.txt", minified("b { margin: 0px }"))`,
      `const { transform } = require("lightningcss");
       const minified = (css) => transform({ code: Buffer.from(css), minify: true }).code.toString();
       new Thing(provider, "a", {});`,
    ),
  );
  linkPackage(box.dir, "lightningcss", realpathSync(join(repoRoot, "test/node_modules/lightningcss")));
  await box.must(...UP);
  expect(await dynamicOf(box)).toMatchObject([{ id: "a{color:red}" }]);
  box.write({ "index.js": "" });
  await box.must(...UP);
  expect(box.read("deleted.txt")).toBe("b{margin:0}");
});

test("a create that is in flight at Ctrl-C is finished and saved", async () => {
  const box = await started(
    inPlace(`async create() {
      fs.writeFileSync("started", "");
      while (!fs.existsSync("go")) await new Promise((resolve) => setTimeout(resolve, 10));
      return { id: "kept" };
    }`),
  );
  const running = box.start(...UP);
  await waitUntil("the create", () => existsSync(join(box.dir, "started")));
  const before = running.soFar();
  running.child.kill("SIGINT");
  await waitUntil("the notice", () => running.soFar() !== before);
  box.write({ go: "" });
  expect((await running.done).code).not.toBe(0);
  expect(await dynamicOf(box)).toMatchObject([{ id: "kept" }]);
});

test("a create whose process dies stays in the state as pending", async () => {
  const box = await started(inPlace("async create() { process.kill(process.pid, 'SIGKILL'); }"));
  expect((await box.run(...UP)).output).toContain("SIGKILL");
  expect(JSON.parse((await box.must("stack", "export")).stdout).deployment.pending_operations).toHaveLength(1);
});

test("resources of the published SDK work on it, and then move to ours with no change", async () => {
  const program = (names: string[], version: string) => ({
    "index.ts": `import * as fs from "node:fs"; import * as pulumi from "@pulumi/pulumi";
      class Thing extends pulumi.dynamic.Resource {}
      const log = (text: string) => fs.appendFileSync("calls.log", "${version} " + text + "\\n");
      const provider: pulumi.dynamic.ResourceProvider = {
        async create({ name }) { log("create " + name); return { id: name, outs: { name } }; },
        async delete(id) { log("delete " + id); },
      };
      for (const name of ${JSON.stringify(names)}) new Thing(provider, name, { name });`,
  });
  const box = await started(program(["a", "b", "c"], "old"), { pulumiSdk: publishedSdk });
  rmSync(join(box.dir, "node_modules/purlin"));
  await box.must(...UP);
  expect(takeCalls(box.dir)).toEqual(["old create a", "old create b", "old create c"]);

  linkPackage(box.dir, "purlin", repoRoot);
  box.write(program(["a", "b", "c"], "new"));
  await box.must("preview", "--expect-no-changes");
  box.write(program(["b", "c"], "new"));
  await box.must(...UP, "--exclude", "**::c");
  expect(takeCalls(box.dir)).toEqual(["old delete a"]);
  await box.must(...DESTROY);
  expect(takeCalls(box.dir)).toEqual(["new delete b", "new delete c"]);
});

test("stored code of format 1 still deletes its resource", async () => {
  const box = await started({});
  const resources = JSON.parse(readFileSync(join(repoRoot, "langhost/src/dynamic/fixtures/format-1.json"), "utf8"));
  const { version, deployment } = JSON.parse((await box.must("stack", "export")).stdout);
  box.write({ "state.json": JSON.stringify({ version, deployment: { ...deployment, resources } }) });
  await box.must("stack", "import", "--file", "state.json");
  await box.must(...DESTROY);
  expect(box.read("deleted.txt")).toBe("kept in config");
});

test("the example does what its README says", async () => {
  const example = join(repoRoot, "examples/dynamic-files");
  const box = await started(
    Object.fromEntries(["index.ts", "text-file.ts"].map((name) => [name, readFileSync(join(example, name), "utf8")])),
  );
  await box.must("up", "--yes");
  box.write({ "out/greeting.txt": "edited" });
  await box.must("up", "--refresh", "--yes");
  expect(box.read("out/greeting.txt")).toBe("Hello");
  await box.must(...DESTROY);
  expect(readdirSync(join(box.dir, "out"))).toEqual([]);
});

test("a provider that is built from a function's answer and another resource's output gets both on a destroy", async () => {
  const box = await started({
    "Pulumi.yaml": "name: proj\nruntime: nodejs\npackages:\n  atlas: ./atlas\n",
    "atlas/package.json": '{ "name": "atlas", "version": "1.0.0", "main": "index.ts" }',
    "atlas/index.ts": `import { defineProvider } from "purlin/provider";
      const locate = async (args: { name: string }): Promise<{ region: string }> => ({ region: args.name + "-north" });
      export default defineProvider({ functions: { locate } });`,
    ...inPlace(
      "async create() { return { id: 'first' }; }",
      `const first = new Thing(provider, "first", {});
      const { region } = await pulumi.runtime.invoke("atlas:index:locate", { name: "eu" });
      const second = { ...provider, async delete() { fs.writeFileSync("deleted.txt", region + " " + first.id.get()); } };
      new Thing(second, "second", {}, { dependsOn: first });`,
    ),
  });
  await box.must(...UP);
  await box.must(...DESTROY);
  expect(box.read("deleted.txt")).toBe("eu-north first");
});

test("an inline program's providers run in the caller's process", async () => {
  const box = project({
    "tool.js": `const pulumi = require("purlin"); const { LocalWorkspace } = require("purlin/automation");
      class Thing extends pulumi.dynamic.Resource {}
      const made = new Set();
      const provider = { create: async ({ name }) => (made.add(name), { id: name }), delete: async (id) => made.delete(id) };
      let names = ["a", "b"];
      const program = async () => names.forEach((name) => new Thing(provider, name, { name }));
      LocalWorkspace.createStack({ projectName: "inline", stackName: "dev", program }).then(async (stack) => {
        await stack.up();
        console.log([...made].sort().join());
        names = ["b"];
        await stack.up();
        console.log([...made].join());
        await stack.destroy();
        console.log(made.size);
      });`,
  });
  expect((await must([process.execPath, "tool.js"], { cwd: box.dir, env: box.env })).stdout).toBe("a,b\nb\n0\n");
});
