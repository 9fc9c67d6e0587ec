import type { PropertyMap } from "@purlin/protocol/values";
import { describe, expect, test } from "vitest";
import type { Options, Sdk, TestProgram } from "../test-support/program.js";
import { TestStack, type Flags } from "../test-support/stack.js";

const record =
  (name: string, inputs: PropertyMap = {}, options: Options = {}) =>
  (p: Sdk) =>
    p.item(name, { host: "www", text: "one", ...inputs }, options);

/** A provider that keeps one record for each host, makes up its IDs, and echoes a read. */
async function deployedRecords(program: (p: Sdk) => Promise<unknown>) {
  const stack = new TestStack();
  const records = new Map<unknown, unknown>();
  let made = 0;
  stack.cloud.overrides = {
    read: ({ id, properties }) => ({ id, properties }),
    create({ properties, preview }) {
      if (!preview) records.set(properties.label ?? properties.host, properties.text);
      return { id: preview ? "" : `7f3e-${++made}`, properties };
    },
    update: ({ news }) => ({ properties: news }),
    delete: ({ properties }) => void records.delete(properties.label ?? properties.host),
  };
  await stack.up(program);
  return { stack, records };
}

function upWithPreviews(stack: TestStack, program: TestProgram) {
  const previewOf = (flags: Flags) => async () => {
    const copy = Object.assign(new TestStack(), { snapshot: stack.snapshot });
    copy.cloud.overrides = stack.cloud.overrides;
    return (await copy.preview(program, flags)).preview;
  };
  return stack.up(program, { foresee: previewOf({}), rehearse: previewOf({ isRehearsal: true }) });
}

describe("a rename on a provider that cannot read and makes up its IDs", () => {
  test.each([
    ["alone", "one"],
    ["with an edit", "two"],
  ])("leaves the object, %s", async (_name, text) => {
    const { stack, records } = await deployedRecords(record("a"));
    expect((await upWithPreviews(stack, record("b", { text }))).outcome).toBe("succeeded");
    expect([[...records], stack.ids]).toEqual([[["www", text]], ["7f3e-2"]]);
  });

  test("leaves the objects of dependents that are renamed with it", async () => {
    const pair = (prefix: string) => async (p: Sdk) => {
      const first = await record(`${prefix}-first`)(p);
      await p.item(`${prefix}-second`, { label: "mail", text: "mx" }, { dependencies: [first.urn] });
    };
    const { stack, records } = await deployedRecords(pair("a"));
    expect((await upWithPreviews(stack, pair("b"))).outcome).toBe("succeeded");
    expect(Object.fromEntries(records)).toEqual({ www: "one", mail: "mx" });
  });

  test("stops before the delete, in each run, when a dependent stays", async () => {
    const used = (name: string) => async (p: Sdk) => {
      const { urn } = await record(name)(p);
      await p.item("user", { label: "mail", text: "mx" }, { dependencies: [urn] });
    };
    const { stack, records } = await deployedRecords(used("a"));
    expect((await upWithPreviews(stack, used("b"))).codes).toEqual(["engine/shared-object"]);
    expect((await upWithPreviews(stack, used("b"))).codes).toEqual(["engine/shared-object"]);
    expect(records.get("www")).toBe("one");
  });

  test("deletes nothing if the program goes on to fail", async () => {
    const { stack } = await deployedRecords(record("a"));
    const failing = (p: Sdk) => record("b")(p).then(() => Promise.reject(new Error("a mistake")));
    expect((await upWithPreviews(stack, failing)).outcome).toBe("failed");
    expect(stack.ids).toContain("7f3e-1");
  });

  test("is not taken for one when the program still declares the first", async () => {
    const { stack } = await deployedRecords(record("a", { label: "x" }));
    const both = (p: Sdk) => record("b", { label: "y" })(p).then(() => record("a", { label: "x" })(p));
    expect((await upWithPreviews(stack, both)).outcome).toBe("succeeded");
    expect(stack.ids.toSorted()).toEqual(["7f3e-1", "7f3e-2"]);
  });
});
