import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { withStopSignals } from "./signals.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Calls our listener alone, since the test runner may have its own. */
const send = (name) => process.listeners(name).at(-1)(name);
const context = { notice: () => {} };

test.each([
  [["SIGTERM"], true],
  [["SIGINT", "SIGTERM"], true],
  [["SIGINT"], false],
  [["SIGHUP"], false],
])("after %j work may finish for five seconds, and providers are then asked to cancel: %s", async (names, cancels) => {
  await withStopSignals(context, async ({ signal, killSignal }) => {
    names.forEach(send);
    vi.advanceTimersByTime(4999);
    expect([signal.aborted, killSignal.aborted]).toEqual([true, false]);
    vi.advanceTimersByTime(1);
    expect(killSignal.aborted).toBe(cancels);
  });
});

test("work that ends within the grace leaves no timer", async () => {
  await withStopSignals(context, async () => send("SIGTERM"));
  expect(vi.getTimerCount()).toBe(0);
});
