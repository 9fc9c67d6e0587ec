import { appendFileSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { describe, expect, onTestFinished, test } from "vitest";
import { scratch, writeFiles } from "../../../../test/support/files.js";
import { PLATFORM, startProviderRegistry } from "../../../../test/support/terraform.js";
import { addPackage, restorePackages } from "../../../../packaging/src/added/index.js";
import { fetchSchema } from "../../../../packaging/src/terraform/schema-cache.js";
import { parseAddress } from "./address.js";
import { keepCopy, locateLocal, openLocal } from "./local.js";
import { readLock, savePin } from "./lock-file.js";
import { fromParameterization, toParameterization } from "./parameter.js";
import { LOCK_FILE } from "./pin.js";
import { fetchPinned, pinRelease } from "./released.js";
import { findStored } from "./store.js";

const program = (text) => ({ "terraform-provider-shop_v1": Buffer.from(`#!/bin/sh\n# ${text}\n`) });

/** The default registry is a closed port on loopback, unless a test names its own. */
function machine(env = {}) {
  const all = { PULUMI_HOME: scratch(), PURLIN_TERRAFORM_REGISTRY: "127.0.0.1:1", ...env };
  const context = { projectDir: scratch(), env: all, log: () => {} };
  const add = (constraint, locked = []) => pinRelease(context, parseAddress("hashicorp/shop", all), constraint, locked);
  return { context, add };
}

async function registryWith(versions, token) {
  const registry = await startProviderRegistry(token);
  onTestFinished(() => registry.close());
  const archives = versions.map((version) => registry.publish("shop", version, program(version)));
  return { ...registry, archives, env: { PURLIN_TERRAFORM_REGISTRY: registry.host } };
}

describe("a registry", () => {
  test.each([
    [undefined, "2.0.0"],
    ["1.2.0", "1.2.0"],
    ["~> 1.2", "1.10.0"],
    ["~> 1.2.0", "1.2.5"],
    [">= 1, < 1.2.5", "1.2.0"],
    ["3.0.0-beta", "3.0.0-beta"],
  ])("answers %s with %s", async (constraint, version) => {
    const { env } = await registryWith(["1.2.0", "1.10.0", "1.2.5", "2.0.0", "3.0.0-beta"]);
    const { pin, installed } = await machine(env).add(constraint);
    expect(pin.version).toBe(version);
    expect(readFileSync(installed.file, "utf8")).toContain(version);
    expect(pin.hashes).toEqual([installed.hash, `zh:${"0".repeat(64)}`, expect.stringMatching(/^zh:/)]);
  });

  test("is not asked again for a pinned provider, by either kind of checksum or by none", async () => {
    const { env, requests } = await registryWith(["1.0.0"]);
    const { context, add } = machine(env);
    const { pin, installed } = await add();
    requests.length = 0;
    expect(await add("1.0.0", [pin])).toEqual({ pin, installed });
    for (const hashes of [pin.hashes.slice(1), []])
      expect(await findStored(context, { ...pin, hashes })).toEqual(installed);
    expect(requests).toEqual([]);
  });

  test("says what it has, what it lacks, and when it needs a token", async () => {
    const { env } = await registryWith(["1.0.0"], "pass");
    await expect(machine(env).add()).rejects.toThrow("Set TF_TOKEN_127_0_0_1");
    const { context, add } = machine({ ...env, TF_TOKEN_127_0_0_1: "pass" });
    await expect(add("9.0.0")).rejects.toThrow("Its newest are 1.0.0.");
    await expect(add("newest!")).rejects.toThrow("is not a version");
    await expect(pinRelease(context, parseAddress("nope", env), undefined, [])).rejects.toThrow("has no provider");
  });

  test("cannot swap a release: not in passing, not after it was pinned, and not in the cache", async () => {
    const { env, files, archives, publish } = await registryWith(["1.0.0"]);
    const first = machine(env);
    const { pin, installed } = await first.add();
    const badChecksum = { code: "terraform/bad-checksum" };
    files.set(archives[0], zipSync(program("swapped")));
    await expect(machine(env).add()).rejects.toMatchObject(badChecksum);
    publish("shop", "1.0.0", program("swapped"));
    await expect(fetchPinned(machine(env).context, pin)).rejects.toMatchObject(badChecksum);
    await expect(machine(env).add(undefined, [pin])).rejects.toMatchObject(badChecksum);
    appendFileSync(installed.file, "more");
    await expect(findStored(first.context, pin)).rejects.toMatchObject(badChecksum);
  });

  test.each([
    [{ "../outside": Buffer.from("x") }, "points outside it"],
    [{ README: Buffer.from("x"), LICENSE: Buffer.from("x") }, "has no file named terraform-provider-NAME"],
  ])("is refused a bad archive (%#)", async (contents, message) => {
    const { env, publish } = await registryWith([]);
    publish("shop", "1.0.0", contents);
    await expect(machine(env).add()).rejects.toThrow(message);
  });
});

test("a mirror serves packed and unpacked releases, which have one checksum", async () => {
  const mirror = scratch();
  const [[name, content]] = Object.entries(program("same"));
  writeFiles(join(mirror, "127.0.0.1:1/hashicorp/shop"), {
    [`1.0.0/${PLATFORM}/${name}`]: content,
    [`terraform-provider-shop_1.1.0_${PLATFORM}.zip`]: Buffer.from(zipSync(program("same"))),
    [`2.0.0/other_platform/${name}`]: content,
  });
  const add = (constraint) => machine({ PURLIN_TERRAFORM_MIRROR: mirror }).add(constraint);
  const [unpacked, packed] = [await add("1.0.0"), await add()];
  expect([packed.pin.version, packed.installed.hash]).toEqual(["1.1.0", unpacked.installed.hash]);
  await expect(add("2.0.0")).rejects.toThrow("The mirror of");
  await expect(machine({ PURLIN_TERRAFORM_MIRROR: "nowhere" }).add()).rejects.toThrow("is not a folder");
});

test("a provider given as a file is checked where it is, and found from state alone when it is gone", async () => {
  const { context } = machine();
  const folder = scratch();
  writeFiles(folder, program("mine"));
  const installed = await openLocal(context, folder);
  const pin = { name: "shop", version: "1.0.0", source: installed.file, hashes: [installed.hash] };
  savePin(context.projectDir, pin);
  await keepCopy(context, pin, installed);
  const value = Buffer.from(toParameterization(pin).parameter, "base64");
  expect(value.toString()).not.toContain(folder);
  const fromState = fromParameterization({ name: "shop", version: "1.0.0", value });
  expect(await locateLocal(context, fromState)).toEqual(installed);
  appendFileSync(installed.file, "changed");
  await expect(locateLocal(context, fromState)).rejects.toMatchObject({ code: "terraform/bad-checksum" });
  rmSync(installed.file);
  expect(readFileSync((await locateLocal(context, fromState)).file, "utf8")).toContain("mine");
  await expect(locateLocal(machine().context, fromState)).rejects.toThrow("was added from a file, which is not here");
});

describe("stored pins", () => {
  const fixture = (name) => readFileSync(join(__dirname, "fixtures", name), "utf8");

  test("are written as version 1 of each format has them", () => {
    const [pin] = readLock(join(__dirname, "fixtures"));
    const folder = scratch();
    savePin(folder, pin);
    expect(readFileSync(join(folder, LOCK_FILE), "utf8")).toBe(fixture(LOCK_FILE));
    expect(atob(toParameterization(pin).parameter)).toBe(fixture("parameter-v1.json").trim());
    expect(
      fromParameterization({ name: "shop", version: "1.2.0", value: Buffer.from(fixture("parameter-v1.json")) }),
    ).toEqual(pin);
  });

  test("are written to Pulumi.yaml as the fixture has them, and restored at that version", async () => {
    const mirror = scratch();
    const release = (version) => join(mirror, "registry.example.com/acme/shop", version, PLATFORM);
    writeFiles(release("1.2.0"), program("1.2.0"));
    const { context } = machine({ PURLIN_TERRAFORM_MIRROR: mirror });
    // With its schema in the cache, the provider is never run.
    const empty = async () => ({ provider: new Uint8Array(), resources: {}, dataSources: {}, diagnostics: [] });
    const plugin = { protocol: 6, client: { getProviderSchema: empty, getResourceIdentitySchemas: empty } };
    await fetchSchema(context, await openLocal(context, release("1.2.0")), plugin);

    const request = { ...context, dir: context.projectDir };
    writeFiles(request.dir, { "Pulumi.yaml": "name: proj\nruntime: nodejs\n", "package.json": "{}" });
    await addPackage({ ...request, source: "terraform-provider", args: ["registry.example.com/acme/shop", "~> 1.0"] });
    expect(readFileSync(join(request.dir, "Pulumi.yaml"), "utf8")).toBe(fixture("project-v1.yaml"));

    writeFiles(release("1.3.0"), program("1.3.0"));
    const clone = scratch();
    writeFiles(clone, { "Pulumi.yaml": fixture("project-v1.yaml"), "package.json": "{}" });
    expect(await restorePackages({ ...request, dir: clone })).toMatchObject([{ name: "shop", version: "1.2.0" }]);
  });

  test("are refused in a parameter from a newer Purlin", () => {
    const value = Buffer.from(fixture("parameter-v1.json").replace('"purlin":1', '"purlin":2'));
    expect(() => fromParameterization({ name: "shop", version: "1.2.0", value })).toThrow("A newer version of Purlin");
  });

  test.each([
    ["", /:1:1: The file is not JSON/],
    ['{"version":2,"providers":{}}', /"version" is not 1/],
    ['{"version":1,"providers":{\n"a":{"hashes":[]}}}', /:2:5: "a" needs/],
    ["[".repeat(100_000), /nested more than/],
  ])("are refused in a damaged lock file (%#)", (text, message) => {
    const folder = scratch();
    writeFiles(folder, { [LOCK_FILE]: text });
    expect(() => readLock(folder)).toThrow(message);
  });
});
