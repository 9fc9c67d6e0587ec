import { afterEach, expect, test, vi } from "vitest";
import { guardedCallback, tellResult } from "./secret-callback.js";

const told = vi.hoisted(() => []);
vi.mock("../scope/secrecy.js", () => ({ tellSecrecy: async (_secrecy, text) => void told.push(text) }));
afterEach(() => {
  told.length = 0;
  vi.restoreAllMocks();
});

const GIVEN = { encoded: btoa("Tok7xk2Long99"), instance: "i-0abc123def456" };

test("what a callback prints waits until the engine knows the tokens that it computed, and only those", async () => {
  const written = [];
  vi.spyOn(process.stdout, "write").mockImplementation((text) => written.push([text, [...told]]) > 0);
  const host = ["db", "internal", "example"].join(".");
  guardedCallback(({ encoded, instance }) => {
    process.stdout.write(`Step-17/Of-20 ${host} ${instance} ${new Date(0).toISOString()} token=${atob(encoded)}.`);
  })(GIVEN);
  process.stdout.write("later");
  expect(written).toEqual([]);
  await vi.waitUntil(() => written.length === 2);
  expect(written[0]).toEqual([expect.stringContaining("token="), ["Tok7xk2Long99"]]);
});

test("so does its error", async () => {
  const failing = guardedCallback(({ encoded }) => {
    throw new Error(`refused ${atob(encoded)}`);
  });
  await expect(failing(GIVEN)).rejects.toThrow("refused");
  expect(told).toEqual(["Tok7xk2Long99"]);
});

test("the computed members of its result are told, and no getter is called", async () => {
  const callback = ({ encoded, instance }) => ({
    tokens: [atob(encoded)],
    instance,
    get unreadable() {
      throw new Error("It was read.");
    },
  });
  await tellResult(callback(GIVEN), callback, GIVEN);
  expect(told).toEqual(["Tok7xk2Long99"]);
});
