import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { waitUntil } from "../../support/process.js";
import { project } from "../../support/project.js";

// The provider ignores a cancel, and finishes only when the file "go" appears.
const PROGRAM = `
  const fs = require("node:fs");
  const pulumi = require("purlin");
  const create = async () => {
    fs.writeFileSync("started", "");
    while (!fs.existsSync("go")) await new Promise((resolve) => setTimeout(resolve, 25));
    return { id: "1" };
  };
  const slow = new pulumi.dynamic.Resource({ create }, "slow", {});
  new (require("purlin/system").File)("later", { path: "later.txt", content: "x" }, { dependsOn: slow });
`;

async function interruptedUpdate() {
  const app = project({ "index.js": PROGRAM });
  await app.must("stack", "init", "dev");
  const update = app.start("up", "--skip-preview");
  await waitUntil("the create to start", () => existsSync(join(app.dir, "started")));
  update.child.kill("SIGINT");
  await waitUntil("the cancel", () => update.soFar().includes("Cancelling"));
  const deployment = async () => JSON.parse((await app.must("stack", "export")).stdout).deployment;
  return { app, update, deployment };
}

test("the first signal saves the step under way and starts nothing new", async () => {
  const { app, update, deployment } = await interruptedUpdate();
  app.write({ go: "" });
  expect((await update.done).code).toBe(8);
  const { resources, pending_operations: pending = [] } = await deployment();
  expect([resources.at(-1).id, pending]).toEqual(["1", []]);
  expect(existsSync(join(app.dir, "later.txt"))).toBe(false);
});

test("the second stops at once, and the step stays pending", async () => {
  const { update, deployment } = await interruptedUpdate();
  // A signal that follows the first too closely counts as its echo, so keep sending.
  await waitUntil("the end", () => !update.child.kill("SIGTERM") || update.soFar().includes("Stopping at once"));
  expect((await update.done).code).not.toBe(0);
  expect((await deployment()).pending_operations).toMatchObject([{ type: "creating" }]);
});

test("watch updates after each change, and outlives a broken program", async () => {
  const writes = (text) => `new (require("purlin/system").File)("a", { path: ".out", content: "${text}" });`;
  const app = project({ "index.js": `require("./lib/part.js");`, "lib/part.js": writes("one") });
  await app.must("stack", "init", "dev");
  const watch = app.start("watch");
  const idleTimes = () => watch.soFar().split("Watching for changes").length - 1;
  try {
    await waitUntil("the first update", () => idleTimes() >= 1);
    app.write({ "lib/part.js": `throw new Error("broken");` });
    await waitUntil("the failed update", () => watch.soFar().includes("The update failed"));
    app.write({ "lib/part.js": writes("two") });
    await waitUntil("the third update", () => /updated[^]*Watching for changes.*\n$/.test(watch.soFar()));
  } finally {
    watch.child.kill("SIGINT");
  }
  expect((await watch.done).code).toBe(0);
  expect(app.read(".out")).toBe("two");
});
