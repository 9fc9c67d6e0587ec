import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import * as values from "@purlin/protocol/values";
import { Archive, Asset, ResourceReference, Secret, UNKNOWN } from "@purlin/protocol/values";
import { expect, test } from "vitest";
import { deploy, instantKey, item, keyring, secrets, stackOn, stored } from "../test-support/stacks.js";
import { decompress } from "./compression.js";
import { parseDeployment } from "./stack-state.js";

const CHECKPOINT = ".pulumi/stacks/proj/dev.json";
const json = (value) => Buffer.from(JSON.stringify(value, undefined, 2));
const exported = (resources, rest = {}) => json({ version: 3, deployment: { resources }, ...rest });
const noKey = { open: () => ({ unlock: () => Promise.reject(new Error("The key was asked for.")) }) };

test("every kind of value comes back as it was saved", async () => {
  const asset = new Asset({ hash: "h", text: "t" });
  const outputs = {
    ...JSON.parse('{"__proto__": {"x": 1}, "constructor": [null, false, 0, "", {}, []]}'),
    numbers: [Infinity, -Infinity, NaN, 1e300],
    unknown: UNKNOWN,
    archive: new Archive({ hash: "h", assets: { a: asset } }),
    references: [new ResourceReference(item("x").urn, "id", "1.0.0"), new ResourceReference(item("y").urn)],
    secret: new Secret({ inner: new Secret("é ☃"), asset, empty: new Secret("") }),
  };
  const resource = item("a", outputs, { replacementTrigger: new Secret(0) });
  const { stack } = await stackOn();
  await deploy(stack, resource);
  const state = await stack.read();
  expect((await state.snapshot(keyring)).resources).toEqual([resource]);
  expect((await parseDeployment(json(await state.export(keyring)), "f").snapshot(noKey)).resources).toEqual([resource]);
});

test("state is read, exported and edited without the key, and ciphertexts do not churn", async () => {
  const { stack } = await stackOn();
  await deploy(stack, item("a", { password: new Secret("hunter2") }));
  const ciphertext = async () => (await (await stack.read()).export()).deployment.resources.at(-1).outputs.password;
  const before = await ciphertext();
  expect(before).toEqual({
    [values.SIGNATURE_KEY]: values.SECRET_SIGNATURE,
    ciphertext: expect.stringMatching(/^v1:/),
  });
  const locked = await stack.lock();
  const [sealed] = locked.state.sealed().resources;
  expect(sealed.outputs.password.value).toBe("[secret]");
  expect(await locked.state.outputs(noKey)).toEqual({});
  const edited = { resources: [{ ...sealed, protect: true }], pendingOperations: [] };
  await expect(locked.save(edited, { secrets: instantKey("b") })).rejects.toThrow("under another key");
  await locked.save(edited);
  await locked.release();
  await deploy(stack, item("b"));
  expect(await ciphertext()).toEqual(before);
});

test("imported secrets end up under the stack's own key", async () => {
  const source = await stackOn();
  const holder = await source.stack.lock();
  const snapshot = { resources: [item("a", { password: new Secret("hunter2") })], pendingOperations: [] };
  await holder.save(snapshot, { secrets: instantKey("b") });
  for (const document of [await holder.state.export(), await holder.state.export(keyring)]) {
    const { stack, store } = await stackOn();
    const locked = await stack.lock();
    await locked.replace(parseDeployment(json(document), "f"), keyring);
    expect(locked.state.secretsProvider).toEqual(secrets.provider);
    expect(await locked.state.snapshot(keyring)).toEqual(snapshot);
    expect((await store.get(CHECKPOINT)).bytes.toString()).not.toContain("hunter2");
  }
});

test("unknown fields survive an update, and version 4 is written only for a feature in use", async () => {
  const { stack, store } = await stackOn();
  const latest = { resources: [{ ...item("a"), future: { x: 1 }, taint: true }], metadata: { m: 1 } };
  await store.put(CHECKPOINT, json({ version: 4, features: ["taint"], checkpoint: { config: { c: "1" }, latest } }));
  await deploy(stack);
  const read = async () => JSON.parse((await store.get(CHECKPOINT)).bytes);
  expect(await read()).toMatchObject({
    version: 4,
    features: ["taint"],
    checkpoint: { config: { c: "1" }, latest: { resources: [{ future: { x: 1 } }], metadata: { m: 1 } } },
  });
  await (await stack.lock()).save({ resources: [item("a")], pendingOperations: [] });
  expect(await read()).toEqual({ version: 3, checkpoint: expect.anything() });
});

test.each([
  ["is empty", Buffer.alloc(0), "is empty"],
  ["is cut short", exported([item("a")]).subarray(0, 90), "is cut short"],
  ["is cut short inside gzip", gzipSync(exported([item("a")])).subarray(0, 60), "cannot be decompressed"],
  ["is all zeros", Buffer.alloc(64), "not UTF-8 text"],
  ["has a stray comma", Buffer.from('{\n  "version": 3,,\n  "deployment": {}\n}'), /dev\.json:2:16: .*not valid JSON/],
  ["nests too deep", Buffer.from(`{"version":3,"deployment":{"metadata":${"[".repeat(2000)}`), "more than 1000 levels"],
  ["is an empty object", Buffer.from("{}"), "not a state file"],
  ["is null", Buffer.from("null"), "must hold a JSON object"],
  ["has a resource with no URN", exported([{ type: "t" }]), 'resources[0] is not valid. It has no valid "urn"'],
  ["has a field of the wrong type", exported([item("a", {}, { dependencies: "b" })]), '"dependencies" must be a list'],
  ["is of a later version", exported([], { version: 5 }), "version 5"],
  ["needs a later feature", exported([], { version: 4, features: ["warp"] }), "warp"],
])("a state file that %s is named, and never taken for a new stack", async (_name, bytes, message) => {
  const { stack, store } = await stackOn();
  await store.put(CHECKPOINT, bytes);
  await expect(stack.read()).rejects.toThrow(message);
  await expect(stack.lock()).rejects.toMatchObject({ at: { file: store.address(CHECKPOINT) } });
  await expect(stack.create()).rejects.toMatchObject({ code: "stack/exists" });
  expect([await stack.isLocked(), (await store.get(CHECKPOINT)).bytes]).toEqual([false, bytes]);
});

test.each([
  ["a BOM and CRLF", (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`)],
  ["UTF-16", (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["gzip", gzipSync],
])("an exported state saved with %s reads the same", (_name, encode) => {
  const resource = item("é");
  expect(parseDeployment(encode(exported([resource]).toString()), "f").sealed().resources).toEqual([resource]);
});

test("a state of version 2 is upgraded as Pulumi does it", async () => {
  const old = item("b", {}, { inputs: { size: 1 }, dependencies: [item("a").urn] });
  const state = parseDeployment(exported([item("a"), old], { version: 2 }), "f");
  const { version, deployment } = await state.export();
  expect([version, deployment.resources[1].propertyDependencies]).toEqual([3, { size: [item("a").urn] }]);
});

test("a compressed file is not expanded past its limit", () => {
  const zipped = gzipSync(Buffer.alloc(3 * 2 ** 20, " "));
  expect(() => decompress(zipped, "f", 2 * 2 ** 20)).toThrow("expands to more than 2 MB");
});

test("a checkpoint that Pulumi compressed with zstd is read within the limit, and saved as gzip", async () => {
  const compressed = readFileSync(join(__dirname, "fixtures/pulumi-3.260.json.zst"));
  expect(() => decompress(compressed, "f", 500_000)).toThrow("expands to more than");
  expect(() => decompress(compressed.subarray(0, -20), "f")).toThrow("cannot be decompressed");
  const { stack, store } = await stackOn(undefined, { PULUMI_DIY_BACKEND_ZSTD: "true" });
  await store.delete(`${CHECKPOINT}.gz`);
  await store.put(`${CHECKPOINT}.zst`, compressed);
  expect((await stack.read()).sealed().resources[2].outputs.text).toBe("c".repeat(200_000));
  await deploy(stack, item("d"));
  expect(await store.get(`${CHECKPOINT}.zst`)).toBeUndefined();
  expect((await store.get(`${CHECKPOINT}.gz`)).bytes.toString("hex", 0, 2)).toBe("1f8b");
  expect((await stored(stack)).resources).toEqual(["d", "a", "b", "c"]);
});

test.each([
  ["runs of one byte", "28b52ffd0058" + "02001020".repeat(5000)],
  ["empty blocks", "28b52ffd0068" + "000000".repeat(1e6)],
  ["a vast window", "28b52ffd00a0" + "010000"],
  ["many frames", ("28b52ffd0088" + "010000").repeat(1000)],
])("zstd that is made of %s is refused before it is decoded", (_name, hex) => {
  expect(() => decompress(Buffer.from(hex, "hex"), "f")).toThrow("expands to more than");
});

test("a stack moves between plain and gzip files as the variable says", async () => {
  const { stack, store, context } = await stackOn(undefined, { PULUMI_DIY_BACKEND_GZIP: "1" });
  await deploy(stack, item("a"));
  const { backendOn } = await import("../backend/open.js");
  const plain = (await backendOn(store, "test://", { ...context, env: { PULUMI_HOME: context.cwd } })).stack(stack.ref);
  await deploy(plain, item("b"));
  const names = (await store.list(CHECKPOINT)).map(({ key }) => key.slice(CHECKPOINT.length));
  expect(names.sort()).toEqual(["", ".gz.bak"]);
  expect((await stored(stack)).resources).toEqual(["b", "a"]);
  expect(await stack.history()).toMatchObject([{ version: 2 }, { version: 1 }]);
});

test("a checkpoint that Pulumi 3.125 has imported, with capitals in its names, is not taken for an empty one", async () => {
  const { store, stack } = await stackOn();
  const checkpoint = { Stack: "organization/proj/dev", Latest: { resources: [item("a")] } };
  await store.put(CHECKPOINT, json({ version: 3, checkpoint }));
  await deploy(stack, item("b"));
  expect((await stored(stack)).resources).toEqual(["b", "a"]);
  expect((await store.get(CHECKPOINT)).bytes.toString()).not.toContain("Latest");
});

test("the mark on an ID that has outlived its secret is read, and written back", async () => {
  const bytes = readFileSync(join(__dirname, "fixtures/id-holds-secret.json"));
  const state = parseDeployment(bytes, "export.json");
  expect(state.sealed().resources[0].idHoldsSecret).toBe(true);
  expect(await state.export()).toEqual(JSON.parse(bytes.toString()));
});

test("a resource's past moves and a reference's outputs in use are read, and written back", async () => {
  const bytes = readFileSync(join(__dirname, "fixtures/moves-and-reads.json"));
  const state = parseDeployment(bytes, "export.json");
  expect(state.sealed().resources).toMatchObject([{ pastMoves: ["5d41402abc4b"], readOutputs: ["subnet"] }]);
  expect(await state.export()).toEqual(JSON.parse(bytes.toString()));
});
