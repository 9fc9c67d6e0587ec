import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../../test/support/files.js";
import savedInFolder from "../fixtures/outputs-v1-folder.json";
import { fakeBridge, URN } from "../test-support/fake-plugin.js";
import { computed, optional, required } from "../test-support/shapes.js";
import { WorkingFolder } from "./working-folder.js";

/** A project with a file in `src`, and a provider that finds nothing. */
function project() {
  const dir = scratch();
  mkdirSync(join(dir, "src"));
  writeFileSync(join(dir, "src/app.conf"), "");
  const fields = { id: computed("string"), filename: required("string"), content: optional("string") };
  const read = () => ({ state: null });
  return { dir, runningIn: (name) => fakeBridge(fields, { folder: new WorkingFolder(dir, join(dir, name)), read }) };
}

test("a file that stayed behind when the program moved is not taken for gone", async () => {
  const { dir, runningIn } = project();
  const { properties } = await (await runningIn("src")).create({ filename: "app.conf" });
  expect(JSON.parse(properties.__meta)).toEqual(JSON.parse(savedInFolder.__meta));
  const request = { urn: URN, id: "made", properties: savedInFolder };
  const { bridge } = await runningIn(".");
  await expect(bridge.read(request)).rejects.toThrow("src/app.conf has stayed behind");
  await expect(bridge.delete(request)).rejects.toThrow("src/app.conf has stayed behind");
  await expect(bridge.diff({ urn: URN, olds: savedInFolder, news: { filename: "app.conf" } })).rejects.toThrow(
    "stayed behind",
  );
  renameSync(join(dir, "src/app.conf"), join(dir, "app.conf"));
  expect(await bridge.read(request)).toMatchObject({ id: "" });
});

test("a file that the provider disowns in the same folder is gone", async () => {
  const { bridge } = await project().runningIn("src");
  expect(await bridge.read({ urn: URN, id: "made", properties: savedInFolder })).toMatchObject({ id: "" });
});
