import type { PropertyMap } from "@purlin/protocol/values";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { HASHED, NAMED, NAMELESS, UNCHECKED } from "../test-support/named-objects.js";
import type { Options, Sdk } from "../test-support/program.js";
import { deployed, TestStack } from "../test-support/stack.js";

beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"] }));
afterEach(() => void vi.useRealTimers());
const later = () => vi.setSystemTime(Date.now() + 60_000);

type Reads = "values" | "existence" | "nothing";

/** Objects at `path/user`, whose ID is the user. A request with no `path` means "north". */
function grants(reads: Reads) {
  const stack = new TestStack();
  const held = new Map<string, PropertyMap>();
  const addressOf = (id: unknown, { path = "north" }: PropertyMap) => `${path as string}/${String(id)}`;
  stack.cloud.overrides = {
    create({ properties }) {
      held.set(addressOf(properties.user, properties), properties);
      return { id: properties.user as string, properties };
    },
    delete: ({ id, properties }) => (held.delete(addressOf(id, properties)), {}),
    read({ id, properties }) {
      const found = held.get(addressOf(id, properties));
      if (!found && reads !== "nothing") return {};
      return { id, properties: reads === "values" ? found : properties };
    },
  };
  return { stack, held, addresses: () => [...held.keys()].sort() };
}

const declare =
  (resources: Record<string, PropertyMap>, options: Options = {}) =>
  async (p: Sdk) => {
    for (const [name, inputs] of Object.entries(resources)) await p.item(name, { user: "alice", ...inputs }, options);
  };

describe.each<Reads>(["values", "existence"])("with a provider that reads %s", (reads) => {
  test("an object that moves under one ID leaves nothing behind", async () => {
    const { stack, addresses } = grants(reads);
    for (const path of ["north", "south", "east", "north"]) {
      expect(await stack.up(declare({ a: { path } }))).toMatchObject({ outcome: "succeeded", warnings: [] });
      expect(addresses()).toEqual([`${path}/alice`]);
    }
  });

  test("an object that is renamed and edited gets no delete", async () => {
    const { stack, addresses } = grants(reads);
    await stack.up(declare({ a: { path: "south", value: "one" } }));
    const { outcome } = await stack.up(declare({ b: { path: "south", value: "two" } }));
    expect([outcome, stack.cloud.sent("delete"), addresses()]).toEqual(["succeeded", [], ["south/alice"]]);
  });
});

describe("with a provider that cannot read", () => {
  test.each(["test", "prod"])("of two that stood side by side, the one on %s stays", async (path) => {
    const { stack, addresses } = grants("nothing");
    await stack.up(declare({ test: { path: "test" }, prod: { path: "prod" } }));
    expect((await stack.up(declare({ [path]: { path } }))).outcome).toBe("succeeded");
    expect(addresses()).toEqual([`${path}/alice`]);
  });

  test("a replacement with the same ID stops each update until the original is let go", async () => {
    const { stack, addresses } = grants("nothing");
    await stack.up(declare({ a: { path: "prod" } }));
    const moved = { a: { path: "test" } };
    for (const _attempt of [1, 2]) {
      expect((await stack.up(declare(moved))).codes).toEqual(["engine/shared-object"]);
      expect([stack.ids, addresses().length]).toEqual([["alice", "alice!"], 2]);
    }
    expect((await stack.up(declare(moved, { retainOnDelete: true }))).outcome).toBe("succeeded");
    expect(stack.ids).toEqual(["alice"]);
  });

  test("deleteBeforeReplace gets a replacement that has stopped going again", async () => {
    const { stack, addresses } = grants("nothing");
    for (const path of ["prod", "test"]) await stack.up(declare({ a: { path } }));
    const { errors } = await stack.up(declare({ a: { path: "test" } }, { deleteBeforeReplace: true }));
    expect([errors, stack.ids, addresses()]).toEqual([[], ["alice"], ["test/alice"]]);
  });

  test.each([
    ["stops at one path", "conf", ["engine/shared-object"], ["home/conf"]],
    ["goes on to another path", "moved", [], ["home/moved"]],
  ])("a rename that gives another ID %s", async (_name, path, codes, objects) => {
    const stack = await deployed((p) => p.item("a", { path: "conf", owner: "me", value: "one" }, { type: HASHED }));
    stack.cloud.overrides.read = ({ id, properties }) => ({ id, properties });
    const result = await stack.up((p) => p.item("b", { path, owner: "me", value: "two" }, { type: HASHED }));
    expect([result.codes, [...stack.cloud.objects.keys()]]).toEqual([codes, objects]);
  });

  test("a destroy deletes both the original and its replacement", async () => {
    const { stack, addresses } = grants("nothing");
    for (const path of ["prod", "test"]) await stack.up(declare({ a: { path } }));
    expect([(await stack.destroy()).outcome, addresses()]).toEqual(["succeeded", []]);
  });

  test("deleteBeforeReplace needs no proof", async () => {
    const { stack, addresses } = grants("nothing");
    for (const path of ["prod", "test"]) await stack.up(declare({ a: { path } }, { deleteBeforeReplace: true }));
    expect([stack.ids, addresses()]).toEqual([["alice"], ["test/alice"]]);
  });

  test("a rename with an edit stops, also when it is tried again or taken back", async () => {
    const { stack, addresses } = grants("nothing");
    const [before, after] = [declare({ a: { value: "one" } }), declare({ b: { value: "two" } })];
    await stack.up(before);
    for (const program of [after, after, before, before]) {
      later();
      expect([(await stack.up(program)).codes, addresses()]).toEqual([["engine/shared-object"], ["north/alice"]]);
    }
  });

  test("a rename among many with its ID and its inputs gets no delete", async () => {
    const { stack, addresses } = grants("nothing");
    const cells = Array.from({ length: 18 * 18 }, (_, cell) => ({ user: `u${cell % 18}`, path: `p${~~(cell / 18)}` }));
    const grid = (first: string) => declare(Object.fromEntries(cells.map((cell, at) => [at ? `r${at}` : first, cell])));
    stack.checksEveryPrefix = false;
    await stack.up(grid("before"));
    expect([(await stack.up(grid("after"))).outcome, addresses().length]).toEqual(["succeeded", cells.length]);
  });
});

test("among many with one ID, an object that is renamed and spelt another way exists afterwards", async () => {
  const files = (first: string, inputs: PropertyMap) => async (p: Sdk) => {
    await p.item(first, { path: "f0", value: "same", ...inputs }, { type: HASHED });
    for (let at = 1; at < 40; at++) await p.item(`f${at}`, { path: `f${at}`, value: "same" }, { type: HASHED });
  };
  const stack = await deployed(files("before", {}));
  // A list is no lookalike of the text, and stands for the same path.
  await stack.up(files("after", { path: ["f0"] }));
  expect(stack.cloud.objects.size).toBe(40);
});

describe("one of two equal resources with no real ID", () => {
  const twins =
    (...names: string[]) =>
    async (p: Sdk) => {
      for (const name of names) await p.item(name, { path: "motd" }, { type: NAMELESS });
    };

  test("leaves the object to the other when the provider finds it by its inputs", async () => {
    const stack = await deployed(twins("a", "b"));
    later();
    expect(await stack.up(twins("a"))).toMatchObject({ outcome: "succeeded", calls: [] });
    expect((await stack.up(twins())).calls).toEqual(["delete home/motd"]);
  });

  test("is deleted when the provider only gives back what it is sent", async () => {
    const stack = await deployed(twins("a", "b"));
    later();
    stack.cloud.overrides.read = ({ id, inputs, properties }) => ({ id, inputs, properties });
    expect(await stack.up(twins("a"))).toMatchObject({ outcome: "succeeded", calls: ["delete home/motd"] });
  });
});

test("a resource that leaves a path which another has written over leaves the object there", async () => {
  const at = (p: Sdk, name: string, path: string) => p.item(name, { path, value: name }, { type: UNCHECKED });
  const stack = await deployed((p) => at(p, "a", "motd"));
  const moved = (p: Sdk) => at(p, "a", "other").then(() => at(p, "b", "motd"));
  later();
  await stack.up(moved, { excludes: ["**::a"] });
  later();
  expect(await stack.up(moved)).toMatchObject({ outcome: "succeeded", calls: ["create a"] });
  expect([...stack.cloud.objects.keys()].sort()).toEqual(["home/motd", "home/other"]);
});

describe("an object that changes its type", () => {
  const before = (p: Sdk) => p.item("a", { path: "7", value: "one" }, { type: NAMED });
  const after = (inputs: PropertyMap) => (p: Sdk) => p.item("b", { path: 7, ...inputs }, { type: UNCHECKED });

  test("stops the run when the old resource shows the new one's input", async () => {
    const stack = await deployed(before);
    expect(await stack.up(after({ value: "two" }))).toMatchObject({
      codes: ["engine/shared-object"],
      calls: ["create b"],
    });
  });

  test("is made again when nothing showed it beforehand", async () => {
    const stack = await deployed(before);
    expect((await stack.up(after({}))).calls).toEqual(["create b", "delete home/7", "create b"]);
  });

  test("stops the run when the type is the next version of the old one", async () => {
    const stack = await deployed(before);
    stack.cloud.overrides.create = () => ({ id: "7" });
    const { codes, calls } = await stack.up((p) => p.item("a", { path: "7" }, { type: `${NAMED}V2` }));
    expect([codes, calls]).toEqual([["engine/shared-object"], []]);
  });

  test("is made again, and the loss fails the run, when an earlier run did not get to the delete", async () => {
    const stack = await deployed(before);
    later();
    await stack.up((p) => after({})(p).then(() => Promise.reject(new Error("on purpose"))));
    expect(await stack.up(after({}))).toMatchObject({
      calls: ["delete home/7", "create b"],
      codes: ["engine/object-lost"],
    });
  });
});
