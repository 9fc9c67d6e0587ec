import { ResourceProvider } from "@purlin/protocol/messages";
import { localClient } from "@purlin/protocol/rpc";
import { expect, test } from "vitest";
import { publishedHandlers } from "./published/handlers.js";

function refreshWith(result: unknown) {
  const handlers = publishedHandlers({ read: async () => result as never }, undefined);
  return localClient(ResourceProvider, handlers).read({
    id: "a",
    urn: "urn:pulumi:s::p::k:i:T::a",
    properties: { n: 1 },
  });
}

test.each([
  [{ props: { n: 2 } }, { id: "a", properties: { n: 2 } }],
  [
    { id: 0, props: { n: 2 } },
    { id: "0", properties: { n: 2 } },
  ],
  [{ id: "a" }, { id: "a", properties: { n: 1 } }],
])("a read of %j keeps the resource", async (result, expected) => {
  expect(await refreshWith(result)).toMatchObject(expected);
});

test.each([{}, { id: "", props: { n: 1 } }, { id: undefined, props: {} }])(
  "a read of %j says that it is gone",
  async (result) => {
    expect((await refreshWith(result)).id).toBe("");
  },
);

test.each([
  [undefined],
  [{ outs: { n: 1 } }],
  [{ id: undefined, props: { n: 1 } }],
  [{ props: {} }],
  [{ id: { n: 1 } }],
])("a read that could mean either fails: %#", async (result) => {
  await expect(refreshWith(result)).rejects.toThrow(/does not say whether the resource exists/);
});
