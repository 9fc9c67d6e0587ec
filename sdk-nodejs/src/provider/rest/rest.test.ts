import { expect, test, vi } from "vitest";
import { limitCalls, PartialFailure, retry, waitFor } from "../index.js";

const response = (status, headers = {}) => new Response("", { status, headers });
const failing = (fields) => Object.assign(new Error("failed"), fields);

function answering(...answers) {
  return vi.fn(async () => {
    const answer = answers.length > 1 ? answers.shift() : answers[0];
    if (answer instanceof Error) throw answer;
    return answer;
  });
}

test.each([
  ["a 429", response(429), false, 2],
  ["a refused connection", failing({ cause: { code: "ECONNREFUSED" } }), false, 2],
  ["a client's error with a 503", failing({ response: { status: 503 } }), false, 2],
  ["a 500, which may have acted", response(500), false, 1],
  ["a 500", response(500), true, 2],
  ["a reset, which may have acted", failing({ code: "ECONNRESET" }), false, 1],
  ["a reset", failing({ code: "ECONNRESET" }), true, 2],
  ["a 404", response(404), true, 1],
  ["a bug", new TypeError("oops"), true, 1],
])("retry after %s", async (_, failure, idempotent, calls) => {
  const call = answering(failure, "done");
  const outcome = await retry(call, { idempotent, delayMs: 0 }).catch((error) => error);
  expect([call.mock.calls.length, outcome]).toEqual([calls, calls === 2 ? "done" : failure]);
});

test("retry ends with the last failure, and takes further ones from `when`", async () => {
  const call = answering(failing({ status: 409 }));
  await expect(retry(call, { attempts: 3, delayMs: 0, when: ({ status }) => status === 409 })).rejects.toThrow(
    "failed",
  );
  expect(call).toHaveBeenCalledTimes(3);
});

test("Retry-After takes the place of the backoff, unless it is too long", async () => {
  expect(await retry(answering(response(429, { "retry-after": "0" }), "done"), { delayMs: 1e9 })).toBe("done");
  expect(await retry(answering(response(429, { "retry-after": "3600" }), "done"))).toMatchObject({ status: 429 });
});

test("a signal ends the wait with its reason", async () => {
  const signal = AbortSignal.abort(new Error("The run was cancelled."));
  await expect(retry(answering(response(429)), { signal })).rejects.toThrow("cancelled");
  await expect(waitFor(answering(false), { signal })).rejects.toThrow("cancelled");
});

test("waitFor looks until there is a result, through transient failures", async () => {
  expect(await waitFor(answering(undefined, failing({ status: 502 }), false, 0), { delayMs: 0 })).toBe(0);
});

test("a wait that fails keeps the object in the state", async () => {
  const error = await waitFor(answering(false), { id: "7", timeoutSeconds: 0 }).catch((thrown) => thrown);
  expect(PartialFailure.isInstance(error) && [error.id, error.cause.message]).toEqual([
    "7",
    expect.stringMatching(/not done/),
  ]);
});

test("a limit must be a whole number above 0", () => {
  expect(() => limitCalls(0)).toThrow("whole number above 0");
});
