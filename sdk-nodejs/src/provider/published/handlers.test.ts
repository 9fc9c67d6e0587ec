import { ResourceProvider } from "@purlin/protocol/messages";
import { localClient } from "@purlin/protocol/rpc";
import { Secret, SECRET_SIGNATURE, SIGNATURE_KEY, UNKNOWN, UNKNOWN_TEXT } from "@purlin/protocol/values";
import { expect, test, vi } from "vitest";
import { engineAddressIn } from "../listen.js";
import { savedBy } from "../test-support/drive.js";
import { publishedHandlers } from "./handlers.js";
import type { Provider } from "./provider.js";

const clientOf = (provider: Provider) => localClient(ResourceProvider, publishedHandlers(provider, undefined));

test("values reach the provider in their signature form, and come back from it", async () => {
  const check = vi.fn(async (_urn, _olds, news) => ({ inputs: { ...news, dropped: undefined } }));
  const news = { key: new Secret("k"), later: UNKNOWN };
  expect((await clientOf({ check }).check({ news })).inputs).toStrictEqual(news);
  expect(check.mock.calls[0][2]).toEqual({
    key: { [SIGNATURE_KEY]: SECRET_SIGNATURE, value: "k" },
    later: UNKNOWN_TEXT,
  });
});

test.each([
  [
    { changes: true, replaces: ["a"] },
    { changes: "some", replaces: ["a"] },
  ],
  [{ changes: false }, { changes: "none" }],
  [{}, { changes: "unknown" }],
])("a diff of %j", async (result, expected) => {
  expect(await clientOf({ diff: async () => result }).diff({})).toMatchObject(expected);
});

test("an error with an ID is a partial failure", async () => {
  const create = () => Promise.reject(Object.assign(new Error("slow"), { id: "1", properties: { a: 1 } }));
  expect(await savedBy(clientOf({ create }).create({}))).toMatchObject({
    id: "1",
    properties: { a: 1 },
    reasons: ["slow"],
  });
});

test("the engine's address is found among its flags", () => {
  expect(engineAddressIn(["--logtostderr", "-v=9", "--tracing", "tcp://t", "127.0.0.1:5"])).toBe("127.0.0.1:5");
});
