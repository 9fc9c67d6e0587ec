import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { replaceFolder, writeFiles } from "../../support/files.js";
import { programFolder, runHosted } from "../../support/hosted.js";

/** Nothing tells that a boot is over. On a machine that takes longer, these tests only prove less. */
const onceBooted = (change: () => void) => () => setTimeout(1000).then(change);

test("a program that boots early runs its files as they are at the run", async () => {
  const zone = (name: string) => ({ "zone.ts": `export const enum Zone { Main = "${name}" }` });
  const dir = programFolder({
    ...zone("north"),
    "index.ts": 'import { Zone } from "./zone"; export const zone = Zone.Main;',
  });
  const afterEarlyBoot = onceBooted(() => writeFiles(dir, zone("south")));
  expect((await runHosted(dir, { options: { typecheck: false }, afterEarlyBoot })).outputs).toEqual({ zone: "south" });
});

test.each([
  ["nodeargs", { options: { nodeargs: "--require ./settings.cjs" } }],
  ["NODE_OPTIONS", { env: { NODE_OPTIONS: "-r ./settings.cjs" } }],
])("what %s loads does not run before the program's turn", async (_name, given) => {
  const dir = programFolder({
    "zone.txt": "north",
    "settings.cjs": 'process.env.ZONE = require("node:fs").readFileSync("zone.txt", "utf8");',
    "index.js": "exports.zone = process.env.ZONE;",
  });
  const afterEarlyBoot = onceBooted(() => writeFiles(dir, { "zone.txt": "south" }));
  expect((await runHosted(dir, { ...given, afterEarlyBoot })).outputs).toEqual({ zone: "south" });
});

test("a program works in the folder that has taken the place of the one that it booted in", async () => {
  const dir = programFolder({ "sites.txt": "", "index.js": 'exports.found = require("fs").existsSync("sites.txt");' });
  const afterEarlyBoot = onceBooted(() => replaceFolder(dir));
  expect((await runHosted(dir, { afterEarlyBoot })).outputs).toEqual({ found: true });
});
