import { expect, test } from "vitest";
import { testProvider } from "../testing/index.js";

const list = { type: "array", items: { type: "string" } };
const rule = { $ref: "#/types/shop:index:Rule" };
const inputs = {
  name: { type: "string" },
  tags: list,
  labels: { type: "object", additionalProperties: { type: "string" } },
  rule,
  rules: { type: "array", items: rule, language: { purlin: { unordered: true } } },
};
const schema = {
  name: "shop",
  types: { "shop:index:Rule": { type: "object", properties: { port: { type: "number" }, hosts: list } } },
  resources: { "shop:index:Box": { inputProperties: inputs, properties: inputs } },
};

async function refreshed(given, answer) {
  const Box = { create: () => ({ id: "1", outputs: {} }), read: () => ({ inputs: answer, outputs: {} }), update() {} };
  const box = (await testProvider({ resources: { Box } }, { schema })).resource("Box");
  const made = await box.create({ name: "a", ...given });
  return { made, read: await box.read(), diff: await box.diff({ name: "a", ...given }) };
}

test.each([
  [{}, { tags: [], labels: {} }],
  [
    { tags: [], labels: {} },
    { tags: undefined, labels: null },
  ],
  [{ rules: [{ port: 1 }, { port: 2 }] }, { rules: [{ port: 2, hosts: [] }, { port: 1 }] }],
])("%j has not drifted when it is read as %j", async (given, answer) => {
  const { made, read, diff } = await refreshed(given, answer);
  expect(read).toEqual(made);
  expect(diff.op).toBe("same");
});

test.each([
  [{ tags: ["a"] }, { tags: [] }],
  [{ tags: ["a"] }, { tags: undefined }],
  [{}, { tags: ["a"] }],
  [{}, { rule: {} }],
])("%j has drifted when it is read as %j", async (given, answer) => {
  expect((await refreshed(given, answer)).diff.changed).toEqual(Object.keys(answer));
});
