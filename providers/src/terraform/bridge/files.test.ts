import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { ErrorResourceInitFailed } from "@purlin/protocol/messages";
import { Archive, Asset, Secret } from "@purlin/protocol/values";
import { strFromU8, unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { scratch, writeFiles } from "../../../../test/support/files.js";
import savedWithFiles from "../fixtures/outputs-v1-files.json";
import { error, fakeBridge, URN } from "../test-support/fake-plugin.js";
import { block, computed, optional } from "../test-support/shapes.js";
import { AssetFiles } from "./asset-files.js";
import { WorkingFolder } from "./working-folder.js";

const ITEM = {
  id: computed("string"),
  filename: optional("string"),
  key_file: optional("string"),
  source_code_hash: optional("string"),
  note: optional("string"),
  layer: block("list", { source: optional("string") }, { maxItems: 1 }),
};

async function inFolder(files, answers = {}, fields = ITEM) {
  const dir = scratch();
  writeFiles(dir, files);
  return { dir, ...(await fakeBridge(fields, { folder: new WorkingFolder(dir, dir), ...answers })) };
}

const text = (hash) => new Asset({ hash, text: `text ${hash}` });

describe("assets", () => {
  test("an archive is a zip at a path that its hash gives, and a secret one is private", async () => {
    const { dir, create } = await inFolder({ "lib/a.txt": "A" });
    const code = new Archive({ hash: "ab", assets: { "index.js": text("1"), lib: new Archive({ path: "lib" }) } });
    const { properties } = await create({ filename: new Secret(code), layer: { source: text("cd") } });
    expect(properties).toMatchObject({
      filename: new Secret(".pulumi/assets/ab.zip"),
      layer: { source: ".pulumi/assets/cd" },
    });
    const zip = join(dir, ".pulumi/assets/ab.zip");
    const members = Object.entries(unzipSync(readFileSync(zip))).map(([name, bytes]) => `${name}: ${strFromU8(bytes)}`);
    expect([members, statSync(zip).mode & 0o077]).toEqual([["index.js: text 1", "lib/a.txt: A"], 0]);
  });

  test("a diff needs only the hash", async () => {
    const { bridge, create } = await inFolder({});
    const { properties: olds } = await create({ filename: text("ab") });
    const diffsFor = async (hash) =>
      (await bridge.diff({ urn: URN, olds, news: { filename: new Asset({ hash }) } })).diffs;
    expect([await diffsFor("ab"), await diffsFor("cd")]).toEqual([[], ["filename"]]);
  });

  test("an input that is no path refuses one", async () => {
    const { bridge } = await inFolder({});
    const { failures } = await bridge.check({ urn: URN, news: { note: text("ab") } });
    expect(failures).toEqual([{ property: "note", reason: "Expected a string, but got an asset." }]);
  });

  test("the files go when the last bridge stops, with those of a run that was killed", async () => {
    const dir = scratch();
    writeFiles(dir, { ".pulumi/assets/used-by-99999999-a": "", ".pulumi/assets/old": "" });
    const [first, second] = [new AssetFiles(dir), new AssetFiles(dir)];
    await Promise.all([first.write({ source: text("ab") }), second.write({ source: text("ab") })]);
    first.release();
    expect(existsSync(join(dir, ".pulumi/assets/ab"))).toBe(true);
    second.release();
    expect(readdirSync(dir)).toEqual([]);
  });
});

describe("a plain path", () => {
  const inputs = { filename: "code.zip", keyFile: "key.pem" };
  const files = { "code.zip": "one", "key.pem": "one" };
  const edit = (dir) => writeFiles(dir, { "code.zip": "two", "key.pem": "two" });

  test("an edit is one update, in which the provider sees the path change", async () => {
    const { dir, create, diff, update, seen } = await inFolder(files);
    const { properties: made } = await create(inputs);
    expect(made).toEqual(savedWithFiles);
    expect((await diff(made, inputs)).diffs).toEqual([]);
    edit(dir);
    expect(await diff(savedWithFiles, inputs)).toMatchObject({ diffs: ["filename"], replaces: [] });
    const { properties: updated } = await update(made, inputs);
    expect(seen.apply.at(-1)).toMatchObject({ prior: { filename: "././code.zip" }, planned: { filename: "code.zip" } });
    expect([updated.filename, (await diff(updated, inputs)).diffs]).toEqual(["code.zip", []]);
  });

  test.each([
    ["the file is gone", inputs, {}, (dir) => rmSync(join(dir, "code.zip"))],
    ["the input is ignored", inputs, { ignoreChanges: ["filename"] }, edit],
    ["the program gives a digest", { ...inputs, sourceCodeHash: "mine" }, {}, edit],
  ])("nothing changes when %s", async (_name, given, more, act) => {
    const { dir, create, diff } = await inFolder(files);
    const { properties } = await create(given);
    act(dir);
    expect((await diff(properties, given, more)).diffs).toEqual([]);
  });

  test("a file that the resource writes is not followed", async () => {
    const { dir, create, diff } = await inFolder(files, {}, { ...ITEM, content: optional("string") });
    const { properties } = await create(inputs);
    edit(dir);
    expect((await diff(properties, inputs)).diffs).toEqual([]);
  });

  test("nor is one that changes while the provider works", async () => {
    const apply = ({ planned }) => {
      edit(dir);
      return { state: { ...planned, id: "made" } };
    };
    const { dir, create, diff } = await inFolder(files, { apply });
    expect((await diff((await create(inputs)).properties, inputs)).diffs).toEqual([]);
  });

  test("neither a refresh nor a failed update hides an edit", async () => {
    const apply = ({ prior, planned }) => ({
      state: { ...planned, id: "made" },
      diagnostics: prior ? [error("Busy")] : [],
    });
    const { dir, bridge, create, diff, update, seen } = await inFolder(files, { apply });
    const { properties: made } = await create(inputs);
    edit(dir);
    const { properties: refreshed } = await bridge.read({ urn: URN, id: "made", properties: made, inputs });
    const failure = await update(refreshed, inputs).catch((thrown) => thrown);
    const { properties: saved } = failure.detail(ErrorResourceInitFailed);
    expect([seen.apply.length, (await diff(saved, inputs)).diffs]).toEqual([2, ["filename"]]);
  });

  test("state with no digests gets them at its next read", async () => {
    const { dir, bridge, diff } = await inFolder(files);
    const older = {
      ...savedWithFiles,
      __meta: JSON.stringify({ ...JSON.parse(savedWithFiles.__meta), files: undefined }),
    };
    expect((await diff(older, inputs)).diffs).toEqual([]);
    const { properties } = await bridge.read({ urn: URN, id: "made", properties: older, inputs });
    edit(dir);
    expect((await diff(properties, inputs)).diffs).toEqual(["filename"]);
  });
});
