import type { Urn } from "@purlin/protocol/urn";
import { Secret } from "@purlin/protocol/values";
import { describe, expect, test } from "vitest";
import type { ImportSpec } from "../options.js";
import { GROUP, ITEM, type Sdk } from "../test-support/program.js";
import { deployed, TestStack, urnOf } from "../test-support/stack.js";

function withObjects(stack = new TestStack()) {
  stack.cloud.add("found", { key: "k", value: 1 });
  stack.cloud.add("other", { key: "k", value: 1 });
  return stack;
}

describe("the import option", () => {
  const importing =
    (importId: string, inputs = {}) =>
    (p: Sdk) =>
      p.item("a", { key: "k", value: 1, ...inputs }, { importId });

  test.each([
    ["adopts a matching object", "found", {}, ["import a"], [], ["found"]],
    ["adopts and then updates one that differs", "found", { value: 2 }, ["import a", "update a"], [], ["found"]],
    ["adopts nothing that it would have to replace", "found", { key: "new" }, [], ["engine/import-replacement"], []],
    ["names an object that does not exist", "nowhere", {}, [], ["engine/not-found"], []],
  ])("%s", async (_name, id, inputs, steps, codes, ids) => {
    const stack = withObjects();
    expect(await stack.up(importing(id, inputs))).toMatchObject({ steps, codes });
    expect(stack.ids).toEqual(ids);
  });

  test("does nothing the second time, and replaces the object when the ID changes", async () => {
    const stack = withObjects();
    await stack.up(importing("found"));
    expect((await stack.up(importing("found"))).steps).toEqual([]);
    expect(await stack.up(importing("other"))).toMatchObject({
      steps: ["import-replacement a", "replace a", "delete-replaced a"],
      calls: ["delete found"],
    });
  });

  test("never deletes the object under another spelling of its ID", async () => {
    const stack = withObjects();
    await stack.up(importing("found"));
    stack.cloud.overrides = {
      read: () => ({ id: "found", inputs: { key: "k", value: 1 }, properties: { key: "k", value: 1 } }),
    };
    expect((await stack.up(importing("FOUND"))).calls).toEqual([]);
    expect(stack.ids).toEqual(["found"]);
  });

  test("stores a secret input as a secret from the first record", async () => {
    const stack = withObjects();
    await stack.up(importing("found", { key: new Secret("k"), value: 2 }));
    const saved = stack.journal.flatMap((change) =>
      "resource" in change && change.resource.id === "found" ? [change.resource] : [],
    );
    expect(saved.map(({ inputs }) => inputs.key)).toEqual([new Secret("k"), new Secret("k"), new Secret("k")]);
  });
});

describe("a read", () => {
  test("gives the object's outputs, and never deletes it", async () => {
    const stack = withObjects();
    await stack.up(async (p) => (p.exports = (await p.read("a", "found")).properties));
    expect(stack.get("a")).toMatchObject({ external: true, outputs: { arn: "arn:found" } });
    expect(await stack.destroy()).toMatchObject({ steps: ["discard a"], calls: [] });
    expect((await stack.up((p) => p.read("a", "nowhere"))).codes).toEqual(["engine/not-found"]);
  });

  test.each([
    ["of the managed object lets go of it", "a-1", {}, [], []],
    ["of another object replaces the managed one", "found", {}, ["delete a-1"], []],
    ["does not replace a protected one", "found", { protect: true }, [], ["engine/protected"]],
  ])("%s", async (_name, id, options, calls, codes) => {
    const stack = withObjects(await deployed((p) => p.item("a", {}, options)));
    expect(await stack.up((p) => p.read("a", id))).toMatchObject({ calls, codes });
  });

  test("that becomes a managed resource makes a new object, and leaves the one it read", async () => {
    const stack = withObjects();
    await stack.up((p) => p.read("a", "found"));
    expect(await stack.up((p) => p.item("a"))).toMatchObject({
      steps: ["create-replacement a", "replace a", "discard-replaced a"],
      calls: ["create a"],
    });
  });

  test("of another stack gives its outputs, with secrets kept", async () => {
    const outputs = { url: "u", password: new Secret("hunter2") };
    const stackOutputs = async (name: string) =>
      name === "net" ? outputs : Promise.reject(new Error(`No stack ${name}.`));
    const reference = (name: string) => (p: Sdk) => p.read("ref", name, "pulumi:pulumi:StackReference", { name });
    const stack = await deployed(reference("net"), { stackOutputs });
    expect(stack.get("ref").outputs).toEqual({ name: "net", outputs, secretOutputNames: ["password"] });
    expect((await stack.up(reference("nte"), { stackOutputs })).errorText).toBe("No stack nte.");
  });
});

describe("a refresh", () => {
  const family = async (p: Sdk) => {
    const parent = await p.item("parent", { value: 1 });
    await p.item("child", {}, { parent, from: { value: parent }, deletedWith: parent.urn });
  };

  test("saves drift, says what drifted, and changes nothing outside", async () => {
    const stack = await deployed(family);
    stack.cloud.add("parent-1", { value: "drifted" });
    expect((await stack.refresh({ dryRun: true })).hasChanges).toBe(true);
    const { changes, calls, step } = await stack.refresh();
    expect([changes, calls, step("refresh", "parent").diffs]).toEqual([{ same: 2, update: 1 }, [], ["value"]]);
    expect((await stack.up(family)).calls).toEqual(["update parent-1"]);
  });

  test("leaves no reference to what is gone", async () => {
    const stack = await deployed(family);
    stack.cloud.objects.delete("parent-1");
    expect((await stack.refresh()).changes).toEqual({ same: 2, delete: 1 });
    const { parent, dependencies, deletedWith } = stack.get("child");
    expect([parent, dependencies, deletedWith]).toEqual([stack.get("proj-dev").urn, [], undefined]);
  });

  test("before an update makes again what is gone, on one provider process", async () => {
    const stack = await deployed(family);
    stack.cloud.objects.delete("parent-1");
    stack.cloud.launched.length = 0;
    expect((await stack.up(family, { refresh: true })).calls).toEqual(["create parent", "update child-1"]);
    expect([stack.get("child").parent, stack.cloud.launched.length]).toEqual([urnOf("parent"), 1]);
  });

  test("saves the other reads when one fails, and keeps the update from starting", async () => {
    const stack = await deployed(family);
    stack.cloud.faults.set("read parent-1", "error");
    stack.cloud.add("child-1", { value: "drifted" });
    expect(await stack.up(family, { refresh: true })).toMatchObject({ outcome: "failed", calls: [] });
    expect(stack.get("child").inputs).toEqual({ value: "drifted" });
  });

  test("comes before every update of a resource whose provider asks for that", async () => {
    const stack = new TestStack();
    stack.cloud.overrides = { create: ({ name }) => ({ id: name, refreshBeforeUpdate: name === "parent" }) };
    await stack.up(family);
    await stack.preview(family);
    expect(stack.cloud.sent("read")).toMatchObject([{ id: "parent" }]);
  });
});

describe("the import operation", () => {
  const run = (stack: TestStack, ...imports: Partial<ImportSpec>[]) =>
    stack.run({ kind: "import", imports: imports.map((spec) => ({ type: ITEM, name: "a", id: "found", ...spec })) });

  test("adopts into an empty stack, under components, so that the program then changes nothing", async () => {
    const stack = withObjects();
    const group = { type: GROUP, name: "group", component: true, id: undefined };
    const { imported, changes } = await run(
      stack,
      group,
      { parent: { name: "group" }, protect: true },
      { name: "b", id: "other", properties: ["key"] },
    );
    expect(changes).toEqual({ create: 1, import: 3 });
    expect(imported.map(({ inputs }) => inputs)).toEqual([{}, { key: "k", value: 1 }, { key: "k" }]);
    const { hasChanges } = await stack.up(async (p) => {
      await p.item("a", { key: "k", value: 1 }, { parent: await p.group("group"), protect: true });
      await p.item("b", { key: "k", value: 1 });
    });
    expect(hasChanges).toBe(false);
  });

  test("uses a provider of the state, and saves what it found when another ID is wrong", async () => {
    const stack = withObjects(await deployed((p) => p.provider("west", { region: "west" })));
    const provider = stack.get("west").urn;
    expect((await run(stack, { provider }, { name: "b", id: "nowhere" })).codes).toEqual(["engine/not-found"]);
    expect([stack.ids, stack.get("a").provider]).toEqual([["found"], `${provider}::${stack.get("west").id}`]);
    expect(await run(stack, { provider })).toMatchObject({ outcome: "succeeded", hasChanges: false });
  });

  test.each<[Partial<ImportSpec>, string]>([
    [{ name: "taken" }, "already has"],
    [{ name: "first" }, "listed twice"],
    [{ parent: urnOf("takne") as Urn }, `Did you mean "${urnOf("taken")}"`],
    [{ parent: { name: "later" } }, "not listed before it"],
    [{ provider: urnOf("taken") as Urn, type: "aws:s3:Bucket" }, "not a provider of its package"],
    [{ provider: urnOf("taken") as Urn }, "not a provider of its package"],
    [{ type: "Item" }, "package:module:Name"],
    [{ id: "" }, "no ID"],
  ])("refuses %j before it imports anything", async (spec, message) => {
    const stack = withObjects(await deployed((p) => p.item("taken")));
    expect((await run(stack, { name: "first", id: "other" }, spec)).errorText).toContain(message);
    expect(stack.journal).toEqual([]);
  });
});
