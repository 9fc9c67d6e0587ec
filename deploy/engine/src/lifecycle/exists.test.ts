import { UNKNOWN, UNKNOWN_TEXT } from "@purlin/protocol/values";
import { expect, test } from "vitest";
import { ITEM } from "../test-support/program.js";
import { TestStack } from "../test-support/stack.js";

async function answerTo(request, { dryRun = false, region }: any = {}) {
  const stack = new TestStack();
  stack.cloud.add("there", {});
  stack.cloud.faults.set("read broken", "error");
  let answer;
  const program = async (p) => {
    const providers = region ? { lab: (await p.provider("own", { region })).reference } : {};
    const parent = (await p.group("g", { providers })).urn;
    answer = await p.monitor.existsResource({ type: ITEM, parent, ...request }).catch(({ message }) => message);
  };
  const { codes } = await stack.up(program, { dryRun });
  expect([codes, stack.ids]).toEqual([[], []]);
  return answer;
}

test.each([
  ["an object that is there", { id: "there" }, {}, { exists: true, unknown: false }],
  ["one that is not", { id: "gone" }, {}, { exists: false, unknown: false }],
  ["a read that fails", { id: "broken" }, {}, expect.stringContaining("told to fail")],
  ["an unknown ID", { id: UNKNOWN_TEXT }, { dryRun: true }, { exists: false, unknown: true }],
  [
    "a parent whose provider is not known yet",
    { id: "there" },
    { dryRun: true, region: UNKNOWN },
    { exists: false, unknown: true },
  ],
])("existsResource, given %s", async (_name, request, settings, expected) => {
  expect(await answerTo(request, settings)).toEqual(expected);
});

test("a read tells the program the ID as the provider spells it", async () => {
  const stack = new TestStack();
  stack.cloud.overrides = { read: ({ id }) => ({ id: id.toLowerCase(), properties: {} }) };
  await stack.up(async (p) => expect((await p.read("r", "LOUD")).id).toBe("loud"));
  expect(stack.ids).toEqual(["loud"]);
});

test("a check gets the saved outputs, unless it is for a new object", async () => {
  const stack = new TestStack();
  await stack.up((p) => p.item("a", { key: 1 }));
  await stack.up((p) => p.item("a", { key: 2 }));
  expect(stack.cloud.sent("check").map(({ oldOutputs }) => oldOutputs?.arn)).toEqual(["arn:a-1", undefined]);
});
