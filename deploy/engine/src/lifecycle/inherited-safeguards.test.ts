import { describe, expect, test } from "vitest";
import type { Options, Sdk } from "../test-support/program.js";
import { deployed } from "../test-support/stack.js";

const nested =
  (name: string, options: Options = {}, own: Options = {}) =>
  async (p: Sdk) => {
    const inner = await p.group("inner", { parent: await p.group("outer", options) });
    await p.item(name, {}, { parent: inner, ...own });
  };

describe.each<[Options, string[], string[]]>([
  [{ retainOnDelete: true }, [], ["new-1"]],
  [{ protect: true }, ["engine/protected"], ["new-1", "old-1"]],
])("%j on an ancestor", (option, codes, ids) => {
  test("covers the child that the same edit drops, in the next update too", async () => {
    const stack = await deployed(nested("old"));
    expect(await stack.up(nested("new", option))).toMatchObject({ calls: ["create new"], codes });
    expect(await stack.up(nested("new", option))).toMatchObject({ calls: [], codes });
    expect(stack.ids).toEqual(ids);
  });

  test("still does after an update that failed before its deletes", async () => {
    const stack = await deployed(nested("old"));
    stack.cloud.faults.set("create new", "error");
    await stack.up(nested("new", option));
    stack.cloud.faults.clear();
    expect(await stack.up(nested("new", option))).toMatchObject({ calls: ["create new"], codes });
  });

  test("does not cover a child that had opted out", async () => {
    const stack = await deployed(nested("old", option, { protect: false, retainOnDelete: false }));
    expect((await stack.up(nested("new", option))).calls).toEqual(["create new", "delete old-1"]);
  });

  test("covers a dropped child that would make way before the ancestor is declared", async () => {
    const program = (key: number) => async (p: Sdk) => {
      const net = await p.item("net", { key }, { deleteBeforeReplace: true });
      const parent = await p.group("group", key === 1 ? {} : option);
      if (key === 1) await p.item("app", {}, { parent, from: { key: net } });
    };
    const stack = await deployed(program(1));
    const { preview } = await stack.preview(program(2));
    expect((await stack.up(program(2), { foresee: async () => preview })).codes).toEqual(codes);
    expect(stack.cloud.objects.has("app-1")).toBe(true);
  });
});
