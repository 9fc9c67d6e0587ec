import { expect, test } from "vitest";
import { GROUP, ITEM, type Options, type Sdk, type TestProgram } from "../test-support/program.js";
import { deployed, urnOf } from "../test-support/stack.js";

const site =
  (name: string, options: Options = {}) =>
  async (p: Sdk) => {
    const parent = await p.group(name, options);
    const inner = await p.group(`${name}-inner`, { parent });
    await p.item("fixed", {}, { parent, dependsOn: [await p.item(`${name}-inner-page`, {}, { parent: inner })] });
  };
const plain: TestProgram = (p) => p.item("a");

const nested =
  (name: string, options: Options = {}) =>
  async (p: Sdk) => {
    const parent = await p.group("inner", { parent: await p.group(name, options) });
    await p.item(`disk-${name}`, {}, { parent });
  };

test.each<[string, TestProgram, TestProgram, string]>([
  [
    "a descendant that is named after a renamed ancestor",
    nested("web"),
    nested("site", { aliases: [{ spec: { name: "web" } }] }),
    urnOf("disk-site", `${GROUP}$${GROUP}$${ITEM}`),
  ],
  [
    "a renamed component, children included",
    site("web"),
    site("site", { aliases: [{ spec: { name: "web" } }] }),
    urnOf("site-inner-page", `${GROUP}$${GROUP}$${ITEM}`),
  ],
  [
    "a component of another type",
    site("web"),
    site("web", { type: "my:index:Site", aliases: [{ spec: { type: GROUP } }] }),
    urnOf("fixed", `my:index:Site$${ITEM}`),
  ],
  ["an alias by URN", plain, (p) => p.item("b", {}, { aliasUrns: [urnOf("unrelated"), urnOf("a")] }), urnOf("b")],
  [
    "a move under a component",
    plain,
    async (p) => p.item("a", {}, { parent: await p.group("group"), aliases: [{ spec: { noParent: true } }] }),
    urnOf("a", `${GROUP}$${ITEM}`),
  ],
  [
    "a move out of a component",
    async (p) => p.item("a", {}, { parent: await p.group("group") }),
    (p) => p.item("a", {}, { aliases: [{ spec: { parentUrn: urnOf("group", GROUP) } }] }),
    urnOf("a"),
  ],
  [
    "a renamed provider",
    async (p) => p.item("a", {}, { provider: (await p.provider("old")).reference }),
    async (p) =>
      p.item("a", {}, { provider: (await p.provider("new", {}, { aliases: [{ spec: { name: "old" } }] })).reference }),
    urnOf("new", "pulumi:providers:lab"),
  ],
])("only URNs change for %s", async (_name, before, after, urn) => {
  const stack = await deployed(before);
  const ids = stack.ids;
  expect(await stack.up(after)).toMatchObject({ outcome: "succeeded", calls: [] });
  expect(stack.ids).toEqual(ids);
  expect(stack.snapshot.resources.map((state) => state.urn)).toContain(urn);
  await stack.up(after);
  expect(stack.journal).toEqual([]);
});

test("dependents follow a rename even when the program fails before it gets to them", async () => {
  const stack = await deployed(async (p) => p.item("user", {}, { from: { value: await p.item("a") } }));
  await stack.up(async (p) => {
    await p.item("b", { key: "new" }, { aliasUrns: [urnOf("a")] });
    throw new Error("on purpose");
  });
  expect(stack.ids).toEqual(["a-1!", "b-1", "user-1"]);
  expect(stack.get("user")).toMatchObject({
    dependencies: [urnOf("b")],
    propertyDependencies: { value: [urnOf("b")] },
  });
  expect((await stack.destroy()).calls[0]).toBe("delete user-1");
});

test.each<[string, string[], string]>([
  ["two resources with one name", ["a", "a"], "engine/duplicate-urn"],
  ["an alias of a resource that is still there", ["a", "b"], "engine/duplicate-alias"],
  ["a resource whose name an alias has taken", ["b", "a"], "engine/duplicate-alias"],
  ["two aliases of one resource", ["b", "c"], "engine/duplicate-alias"],
])("refuses %s", async (_name, names, code) => {
  const stack = await deployed(plain);
  const result = await stack.up(async (p) => {
    for (const name of names) await p.item(name, {}, { aliasUrns: [urnOf("a")] });
  });
  expect(result).toMatchObject({ codes: [code], calls: [] });
  expect(stack.ids).toEqual(["a-1"]);
});

test("an alias from an old Node SDK, which says noParent to keep the parent, holds", async () => {
  const child =
    (name: string, aliases = []) =>
    async (p) =>
      p.item(name, {}, { parent: await p.group("g"), aliases });
  const stack = await deployed(child("before"));
  expect((await stack.up(child("after", [{ spec: { name: "before", noParent: true } }]))).calls).toEqual([]);
});
