import { expect, test } from "vitest";
import type { Sdk } from "../test-support/program.js";
import { deployed, urnOf, type Flags } from "../test-support/stack.js";

const [a, b, c] = ["a", "b", "c"].map((name) => urnOf(name));

/** b depends on a, and c stands alone. */
const trio = (value: number) => async (p: Sdk) => {
  await p.item("b", { value }, { dependsOn: [await p.item("a", { value })] });
  await p.item("c", { value });
};

test.each<[Flags, string[]]>([
  [{ targets: [a] }, ["a-1"]],
  [{ targets: [b] }, ["b-1"]],
  [{ targets: [a], targetDependents: true }, ["a-1", "b-1"]],
  [{ targets: ["**::c"] }, ["c-1"]],
  [{ targets: ["a"], targetDependents: true }, ["a-1", "b-1"]],
  [{ excludes: ["b"] }, ["a-1", "c-1"]],
  [{ targets: ["urn:pulumi:dev::proj::lab:index:*::*"] }, ["a-1", "b-1", "c-1"]],
  [{ targets: ["urn:pulumi:*::c"] }, []],
  [{ excludes: [a] }, ["b-1", "c-1"]],
  [{ excludes: [a], excludeDependents: true }, ["c-1"]],
])("an update and a refresh with %j reach %j", async (flags, ids) => {
  const stack = await deployed(trio(1));
  expect((await stack.up(trio(2), flags)).calls).toEqual(ids.map((id) => `update ${id}`));
  await stack.refresh(flags);
  expect(stack.cloud.sent("read").map(({ id }) => id)).toEqual(ids);
});

test.each<[Flags, string[], string[]]>([
  [{ targets: [b] }, ["a-1", "c-1"], []],
  [{ targets: [a] }, ["a-1", "b-1", "c-1"], ["engine/untargeted-delete"]],
  [{ targets: [a], targetDependents: true }, ["c-1"], []],
  [{ excludes: [b] }, ["a-1", "b-1"], []],
  [{ excludes: [a] }, ["a-1"], []],
  [{ excludes: [a], excludeDependents: true }, ["a-1", "b-1"], []],
  [{ targets: ["c"] }, ["a-1", "b-1"], []],
  [{ excludes: ["typo"] }, ["a-1", "b-1", "c-1"], ["engine/unknown-urn"]],
  [{ excludes: [urnOf("typo")] }, ["a-1", "b-1", "c-1"], ["engine/unknown-urn"]],
])("a destroy with %j leaves %j", async (flags, ids, codes) => {
  const stack = await deployed(trio(1));
  expect((await stack.destroy(flags)).codes).toEqual(codes);
  expect(stack.ids).toEqual(ids);
});

test("excluding a parent leaves out all that is inside it, unless it is the stack", async () => {
  const nested = (key: number) => async (p: Sdk) => {
    const inner = await p.group("inner", { parent: await p.group("outer") });
    await p.item("inside", { key }, { parent: inner });
    await p.item("a", { key });
  };
  const stack = await deployed(nested(1));
  const excludes = ["**::outer", "**::proj-*"];
  expect((await stack.up(nested(2), { excludes })).calls).toEqual(["create a", "delete a-1"]);
  expect((await stack.up(() => {}, { excludes })).calls).toEqual(["delete a-2"]);
  expect(await stack.destroy({ excludes })).toMatchObject({ calls: [], errors: [] });
  expect(stack.ids).toEqual(["inside-1"]);
});

test("excluding the user of a component keeps what is inside that", async () => {
  const stack = await deployed(async (p) => {
    const group = await p.group("group");
    await p.item("inside", {}, { parent: group });
    await p.item("a", {}, { dependsOn: [group] });
  });
  expect((await stack.destroy({ excludes: [a] })).calls).toEqual([]);
});

test.each([
  ["a typo", urnOf("bukcet")],
  ["a URN whose $ the shell ate", "urn:pulumi:dev::proj::my:index:Group:index:Item::bucket"],
])("suggests the URN for %s", async (_name, given) => {
  const program = (p: Sdk) => p.item("bucket");
  const stack = await deployed(program);
  for (const flags of [{ targets: [given] }, { replace: [given] }]) {
    expect((await stack.up(program, flags)).errorText).toContain(`Did you mean "${urnOf("bucket")}"?`);
  }
});

const withSecondC = async (p: Sdk) => {
  await trio(2)(p);
  await p.item("c", {}, { parent: await p.group("group") });
};

test.each<[Flags, string]>([
  [{ targets: ["a", "typo"] }, "engine/unknown-urn"],
  [{ targets: [a, urnOf("typo")] }, "engine/unknown-urn"],
  [{ excludes: ["typo"] }, "engine/unknown-urn"],
  [{ replace: ["typo"] }, "engine/unknown-urn"],
  [{ targets: ["a", "c", "group"] }, "engine/ambiguous-name"],
  [{ replace: ["c"] }, "engine/ambiguous-name"],
])("an update with %j stops before any change", async (flags, code) => {
  const stack = await deployed(trio(1));
  const { preview } = await stack.preview(withSecondC, flags);
  const result = await stack.up(withSecondC, { ...flags, foresee: async () => preview });
  expect(result).toMatchObject({ calls: [], codes: [code] });
});

test("a name is that of a new resource too, and of one resource that changes its parent", async () => {
  const stack = await deployed((p) => p.item("a"));
  const program = async (p: Sdk) => {
    await p.item("a", { value: 1 }, { parent: await p.group("group"), aliases: [{ urn: a }] });
    await p.item("b");
  };
  const result = await stack.up(program, { targets: ["group", "a", "b"] });
  expect(result).toMatchObject({ calls: ["update a-1", "create b"], errors: [] });
});

test("what is not targeted is neither created nor deleted", async () => {
  const stack = await deployed(trio(1));
  const program = async (p: Sdk) => {
    const { unknown } = await p.item("new");
    await p.item("a", { unknown });
  };
  expect((await stack.up(program, { targets: [a] })).codes).toEqual(["engine/untargeted-delete"]);
  expect((await stack.up(program, { targets: [c] })).calls).toEqual(["delete c-1"]);
  expect([stack.ids, stack.get("a").inputs]).toEqual([["a-1", "b-1"], { unknown: true }]);
});

test("a target cannot rest on a create that is left out", async () => {
  const stack = await deployed(() => {});
  expect(await stack.up(trio(1), { targets: [b] })).toMatchObject({
    codes: ["engine/untargeted-dependency"],
    calls: [],
  });
});

test("a target stays while an untargeted resource needs it", async () => {
  const stack = await deployed(trio(1));
  const result = await stack.up((p) => p.item("b"), { targets: [a] });
  expect(result).toMatchObject({ outcome: "succeeded", calls: [], warnings: ["engine/still-needed"] });
});

test("a reversed dependency is refused from the end that would close a cycle, and saved from the other", async () => {
  const reversed = async (p: Sdk) => p.item("a", { value: 2 }, { dependsOn: [await p.item("b", { value: 2 })] });
  const stack = await deployed(trio(1));
  expect(await stack.up(reversed, { targets: [a] })).toMatchObject({ codes: ["engine/dependency-cycle"], calls: [] });
  expect(stack.journal).toEqual([]);
  expect((await stack.up(reversed, { targets: [b] })).calls).toEqual(["update b-1"]);
  expect((await stack.up(reversed, { targets: [a] })).calls).toEqual(["update a-1"]);
  expect([stack.get("a").dependencies, stack.get("b").dependencies]).toEqual([[b], undefined]);
});

test("an untargeted dependent that a replacement deletes is made again", async () => {
  const program = async (p: Sdk) =>
    p.item("b", {}, { from: { key: await p.item("a", {}, { deleteBeforeReplace: true }) } });
  const stack = await deployed(program);
  const { calls } = await stack.up(program, { targets: [a], replace: [a] });
  expect(calls).toEqual(["delete b-1", "delete a-1", "create a", "create b"]);
  expect(stack.get("b").inputs).toEqual({ key: "a-2" });
});

test("a provider is not replaced under an untargeted resource", async () => {
  const stack = await deployed(trio(1));
  const config = { values: { "lab:region": "west" }, secretKeys: [] };
  expect(await stack.up(trio(1), { targets: [c], config })).toMatchObject({
    codes: ["engine/untargeted-provider"],
    calls: [],
  });
  await stack.up(trio(1), { config });
  expect([...stack.cloud.objects.values()].map(({ region }) => region)).toEqual(["west", "west", "west"]);
});
