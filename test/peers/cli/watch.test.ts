import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch, writeFiles } from "../../support/files.js";
import { waitUntil } from "../../support/process.js";
import { project } from "../../support/project.js";

async function watching(app, work) {
  await app.must("stack", "init", "dev");
  const watch = app.start("watch");
  const idle = (times) => waitUntil("an update", () => watch.soFar().split("Watching for changes").length > times);
  try {
    await work({ idle, watch });
  } finally {
    watch.child.kill("SIGINT");
  }
  expect((await watch.done).code).toBe(0);
  return [...watch.soFar().matchAll(/^(?:.*\/)?(\S+) changed\.$/gm)].map(([, file]) => file);
}

test("watch follows a linked library, even a broken one, and ignores what its updates write", async () => {
  const library = scratch();
  const edit = (text) => writeFileSync(join(library, "library.js"), text);
  edit("not ( code");
  const app = project({
    "index.js": `const system = require("purlin/system");
      require("node:fs").appendFileSync("runs.log", "x");
      const { text } = require("shared/library.js");
      new system.File("stamp", { path: "stamp.txt", content: text + Date.now() });
      new system.Command("job", { create: "echo " + Date.now() + " > job.txt" });`,
  });
  mkdirSync(join(app.dir, "node_modules"), { recursive: true });
  symlinkSync(library, join(app.dir, "node_modules/shared"));
  const causes = await watching(app, async ({ idle }) => {
    for (const times of [1, 2]) {
      await idle(times);
      edit(`exports.text = "edit ${times} ";`);
    }
    await idle(3);
  });
  expect(causes).toEqual(["library.js", "library.js"]);
  expect(app.read("stamp.txt")).toContain("edit 2");
});

test.each([
  ["is written", undefined],
  ["loses its type error", "export const text: number = 'here';"],
])("watch notices when an import outside the project %s, though the program never started", async (_, before) => {
  const library = join(scratch(), "later");
  if (before) writeFiles(library, { "index.ts": before });
  const app = project({
    "Pulumi.yaml": "name: proj\nruntime:\n  name: nodejs\n  options:\n    nodeargs: --require ./hold.cjs\n",
    // The type check fails first, and the program is ended before it has looked for any import.
    "hold.cjs": `if (process.env.HOLD && require("node:fs").existsSync(process.env.HOLD))
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);`,
    "index.ts": `export { text } from ${JSON.stringify(library)};`,
  });
  app.env.HOLD = join(scratch(), "hold");
  writeFileSync(app.env.HOLD, "");
  const causes = await watching(app, async ({ idle }) => {
    await idle(1);
    rmSync(app.env.HOLD);
    writeFiles(library, { "index.ts": 'export const text = "here";' });
    await idle(2);
  });
  expect(causes).toEqual(["index.ts"]);
  expect(await app.outputs()).toEqual({ text: "here" });
});

test("watch notices when a module that JavaScript misses is written", async () => {
  const library = join(scratch(), "later");
  const app = project({ "index.js": `exports.text = require(${JSON.stringify(library)}).text;` });
  const causes = await watching(app, async ({ idle }) => {
    await idle(1);
    writeFiles(library, { "index.js": 'exports.text = "here";' });
    await idle(2);
  });
  expect(causes).toEqual(["index.js"]);
  expect(await app.outputs()).toEqual({ text: "here" });
});

test("watch follows a library again after its folder was removed and restored", async () => {
  const library = join(scratch(), "lib");
  const edit = (text) => writeFiles(library, { "a.js": `exports.text = "${text}";` });
  edit("one");
  const app = project({ "index.js": `console.log("It is " + require(${JSON.stringify(`${library}/a`)}).text);` });
  await watching(app, async ({ idle, watch }) => {
    const ran = (text) =>
      waitUntil(text, () => new RegExp(`It is ${text}[^]*Watching for changes.*\\n$`).test(watch.soFar()));
    await idle(1);
    rmSync(library, { recursive: true });
    await idle(2);
    for (const text of ["two", "three"]) {
      edit(text);
      await ran(text);
    }
  });
});

test("an input that changes during an update starts another, but not for ever", async () => {
  const app = project({
    "data.txt": "0",
    "index.js": `const count = Number(require("node:fs").readFileSync("data.txt", "utf8"));
      new (require("purlin/system").Command)("job" + count, { create: "echo " + (count + 1) + " > data.txt" });`,
  });
  const causes = await watching(app, ({ watch }) =>
    waitUntil("the warning", () => watch.soFar().includes("data.txt keeps changing")),
  );
  expect(causes).toEqual(["data.txt", "data.txt", "data.txt"]);
});
