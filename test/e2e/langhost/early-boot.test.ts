import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { writeFiles } from "../../support/files.js";
import { programFolder, runHosted } from "../../support/hosted.js";

test("a program that boots early runs its files as they are at the run", async () => {
  const zone = (name: string) => ({ "zone.ts": `export const enum Zone { Main = "${name}" }` });
  const dir = programFolder({
    ...zone("north"),
    "index.ts": 'import { Zone } from "./zone"; export const zone = Zone.Main;',
    // The boot holds the thread, so the timer fires once it is over.
    "mark.cjs": `const { Socket } = require("node:net");
      const { emit } = Socket.prototype;
      Socket.prototype.emit = function (event, ...rest) {
        if (event === "data") setTimeout(() => require("node:fs").writeFileSync("booted", ""));
        return emit.call(this, event, ...rest);
      };`,
  });
  const afterEarlyBoot = async () => {
    await vi.waitUntil(() => existsSync(join(dir, "booted")), 30_000);
    writeFiles(dir, zone("south"));
  };
  const [options, env] = [{ typecheck: false }, { NODE_OPTIONS: "--require ./mark.cjs" }];
  expect((await runHosted(dir, { options, env, afterEarlyBoot })).outputs).toEqual({ zone: "south" });
});

test("what `nodeargs` loads does not run before the program's turn", async () => {
  const dir = programFolder({
    "zone.txt": "north",
    "settings.cjs": 'process.env.ZONE = require("node:fs").readFileSync("zone.txt", "utf8");',
    "index.js": "exports.zone = process.env.ZONE;",
  });
  const afterEarlyBoot = async () => {
    await setTimeout(1000);
    writeFiles(dir, { "zone.txt": "south" });
  };
  const options = { nodeargs: "--require ./settings.cjs" };
  expect((await runHosted(dir, { options, afterEarlyBoot })).outputs).toEqual({ zone: "south" });
});
