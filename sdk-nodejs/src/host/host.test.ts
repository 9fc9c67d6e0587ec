import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import * as purlin from "../index.js";
import { deploy, Item } from "../test-support/deploy.js";
import { currentRun } from "./index.js";

describe("a value that never arrives", () => {
  test.concurrent.each([
    ["an Output of a promise", () => purlin.output(new Promise(() => {}))],
    ["a bare promise", () => new Promise(() => {})],
    ["a deferred Output", () => purlin.deferredOutput()[0]],
  ])("fails the run, with the resource and property: %s", async (_name, never) => {
    const run = await deploy(() => {
      const stuck = new Item("stuck", { value: { inner: never() } });
      new Item("behind", { value: stuck.id });
    });
    expect(run.succeeded).toBe(false);
    expect(run.errors).toEqual([
      expect.stringMatching(/"stuck" \(lab:index:Item\) waits for its property "value.inner"/),
    ]);
    expect(run.errors[0]).not.toContain("behind");
  });

  test.concurrent("is told apart from one that is slow", async () => {
    const run = await deploy(() => {
      new Item("patient", { value: sleep(1800, "late") });
    });
    expect(run).toMatchObject({ succeeded: true, requests: { patient: { object: { value: "late" } } } });
  });

  test.concurrent("fails a program that never returns", async () => {
    const run = await deploy(() => new Promise(() => {}));
    expect(run.errors).toEqual([expect.stringContaining("the program itself waits")]);
  });
});

test("a run waits for resources that an async apply makes", async () => {
  const run = await deploy(
    () =>
      void purlin.output(1).apply(() =>
        sleep(20).then(() => {
          new Item("late");
        }),
      ),
  );
  expect(run.requests).toHaveProperty("late");
});

test("runs side by side each see their own stack, config and resources", async () => {
  const program = async () => {
    await sleep(5);
    const name = new purlin.Config().require("name");
    return { seen: new Item(name).id.apply(() => `${purlin.getStack()} ${new purlin.Config().require("name")}`) };
  };
  const runs = await Promise.all(["a", "b"].map((stack) => deploy(program, { stack, config: { "proj:name": stack } })));
  expect(runs.map(({ recorded }) => recorded)).toEqual([{ "proj-a": { seen: "a a" } }, { "proj-b": { seen: "b b" } }]);
  expect(runs.map(({ requests }) => Object.keys(requests))).toEqual([
    ["proj-a", "a"],
    ["proj-b", "b"],
  ]);
});

test("a program that throws records no outputs, and leaves no listener behind", async () => {
  const events = ["unhandledRejection", "uncaughtException", "beforeExit"];
  const before = events.map((event) => process.listenerCount(event));
  const run = await deploy(() => Promise.reject(new purlin.RunError("no")));
  expect(run).toMatchObject({ succeeded: false, outputs: undefined, logs: [{ severity: "error", message: "no" }] });
  expect(events.map((event) => process.listenerCount(event))).toEqual(before);
});

test("a logged error fails the run, and messages keep their order", async () => {
  const run = await deploy(() => {
    void purlin.log.info("one");
    void purlin.log.error("two");
    void purlin.log.warn("three", new Item("about"));
  });
  expect(run.succeeded).toBe(false);
  expect(run.logs.map(({ message, urn }) => [message, urn.split("::").at(-1)])).toEqual([
    ["one", ""],
    ["two", ""],
    ["three", "about"],
  ]);
});

test("a signal ends a run as failed", async () => {
  const stop = new AbortController();
  const program = () => {
    stop.abort();
    return sleep(60_000, 0, { ref: false });
  };
  expect(await deploy(program, { signal: stop.signal })).toMatchObject({ succeeded: false, errors: [] });
});

test.each([
  ["succeeds", () => {}, 1],
  ["fails, since that would allow deletes", () => Promise.reject(new Error("no")), 0],
])("a run that must stay says that it is done only if it succeeds: it %s", async (_name, rest, expected) => {
  let signals = 0;
  const monitor = {
    signalAndWaitForShutdown: () => {
      signals++;
    },
  };
  const program = () => {
    currentRun().stayUntilShutdown();
    return rest();
  };
  await deploy(program, { monitor });
  expect(signals).toBe(expected);
});
