import { Archive, Asset, OutputValue, ResourceReference, Secret, UNKNOWN } from "@purlin/protocol/values";
import { describe, expect, test } from "vitest";
import { toInputs, toPlain } from "../host/index.js";
import * as purlin from "../index.js";
import { deploy, Group, Item, urn } from "../test-support/deploy.js";

const { asset, output, secret } = purlin;
const shared = { n: 1 };

describe("inputs", () => {
  test.each([
    ["gaps", () => ({ a: undefined, b: [1, null, undefined, 3], c: "" }), { b: [1, null, null, 3], c: "" }],
    ["one object used twice", () => [shared, { again: shared }], [shared, { again: shared }]],
    ["a function, which is left out", () => ({ run: () => 1, n: 0 }), { n: 0 }],
    [
      "a class instance",
      () =>
        new (class Tags {
          team = output("a");
        })(),
      { team: "a" },
    ],
    ["a nested secret", () => ({ a: [secret("")] }), { a: [new Secret("")] }],
    ["an empty text asset", () => new asset.StringAsset(""), new Asset({ text: "" })],
    ["an asset inside an Output", () => output(new asset.FileAsset("f")), new Asset({ path: "f" })],
    [
      "an archive",
      () => new asset.AssetArchive({ dir: new asset.FileArchive(Promise.resolve("d")) }),
      new Archive({ assets: { dir: new Archive({ path: "d" }) } }),
    ],
    ["a resource", () => new Item("other"), new ResourceReference(urn("other") as never, "other-id")],
    ["20 MB of text", () => "x".repeat(20_000_000), "x".repeat(20_000_000)],
  ])("carry %s", async (_name, make, expected) => {
    const run = await deploy(() => {
      new Item("item", { value: make() });
    });
    expect(run.errors).toEqual([]);
    expect(run.requests.item.object).toStrictEqual({ value: expected });
  });

  const unsendable = [
    ["a Map", new Map([["a", 1]])],
    ["a Set", new Set([1])],
    ["a Date", new Date(0)],
    ["a bigint", 10n],
    ["a Uint8Array", Buffer.from("x")],
    ["a URL", new URL("https://a.test")],
    ["an Error", new Error("x")],
    ["a symbol", Symbol("x")],
    ["NaN", NaN],
  ] as const;

  test.each(unsendable)("refuse %s by its path, in an input, an Output and an export", async (kind, value) => {
    const run = await deploy(() => {
      new Item("plain", { tags: { "a.b": [value] } });
      new Item("wrapped", { value: output({ inner: value }) });
      return { exported: value };
    });
    expect(run.errors.toSorted()).toEqual([
      expect.stringContaining(`"exported" of the program's exports is ${kind}`),
      expect.stringContaining(`"tags["a.b"][0]" of the resource "plain" (lab:index:Item) is ${kind}`),
      expect.stringContaining(`"value.inner" of the resource "wrapped" (lab:index:Item) is ${kind}`),
    ]);
    expect(Object.keys(run.requests)).toEqual(["proj-dev"]);
  });

  test("name the path of a cycle", async () => {
    const loop: any = {};
    loop.me = loop;
    const run = await deploy(() => {
      new Item("item", { value: { loop } });
    });
    expect(run.errors).toEqual([expect.stringMatching(/"value.loop.me" .* refers back to "value.loop"/)]);
  });

  test("refuse nesting past the limit", async () => {
    let deep = {};
    for (let level = 0; level < 100_000; level++) deep = { deep };
    const run = await deploy(() => {
      new Item("item", { value: deep });
    });
    expect(run.errors).toEqual([expect.stringContaining("nested more than 400 levels deep")]);
  });

  test("of a local component leave out what cannot be sent", async () => {
    const args: any = { names: new Map(), size: 1 };
    args.me = args;
    const run = await deploy(() => {
      new Group("group", {}, args);
    });
    expect(run.errors).toEqual([]);
    expect(run.requests.group.object).toEqual({ size: 1 });
  });

  test("of a remote component keep their dependencies", async () => {
    const run = await deploy(() => {
      new purlin.ComponentResource("lab:index:Box", "box", { at: { id: secret(new Item("a").id) } }, {}, true);
    });
    expect(run.requests.box.object).toStrictEqual({ at: { id: new OutputValue("a-id", true, [urn("a") as never]) } });
  });
});

describe("exports", () => {
  test("of a whole resource keep each secret", async () => {
    const run = await deploy(() => ({ all: new Item("db", { value: secret("pw") }) }));
    expect(run.outputs).toStrictEqual({
      all: { urn: urn("db"), id: "db-id", value: new Secret("pw"), computed: "db-computed" },
    });
  });

  test("of components that hold each other end in a URN", async () => {
    const run = await deploy(() => {
      const group: any = new Group("group");
      group.self = group;
      return { group };
    });
    expect(run.outputs.group.self).toBe(urn("group", "test:index:Group"));
  });

  test("that are secret as a whole are each secret", async () => {
    const run = await deploy(() => secret({ a: 1 }));
    expect(run.outputs).toStrictEqual({ a: new Secret(1) });
  });
});

describe("values from the engine", () => {
  test("are marked as a whole by a secret or unknown inside", () => {
    expect(toPlain({ a: [new Secret(1)], b: UNKNOWN })).toEqual({
      value: { a: [1], b: purlin.unknown },
      secret: true,
      known: false,
    });
  });

  test("become Outputs only where they must", async () => {
    const inputs: any = toInputs({ plain: 1, deep: { pw: new Secret("x") }, after: 2 }, { after: [urn("a")] });
    expect(inputs.plain).toBe(1);
    expect(await purlin.isSecret(inputs.deep.pw)).toBe(true);
    const [dependency] = await purlin.getAllResources(inputs.after);
    expect(await dependency.urn.promise()).toBe(urn("a"));
  });

  test("that refer to a resource become an instance of the newest fitting package", async () => {
    for (const version of ["1.4.0", "1.10.0", "2.0.0"]) {
      purlin.runtime.registerResourceModule("shop", "index", { version, construct: () => ({ version }) as never });
    }
    const reference = (type, version?) => new ResourceReference(urn("a", type) as never, "a-id", version);
    expect(toPlain(reference("shop:index:Shelf", "1.4.5")).value).toEqual({ version: "1.10.0" });
    expect(toPlain(reference("other:index:Shelf")).value).toBe("a-id");
  });
});
