import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Events } from "@purlin/protocol/messages";
import { implement, serve } from "@purlin/protocol/rpc";
import { expect, test } from "vitest";
import { scratch, writeFiles } from "../../../test/support/files.js";
import { openEventLog } from "./event-log.js";
import { PreviewDigest } from "./preview-digest.js";
import { busyRun, PREVIEW, UPDATE } from "./test-support/runs.js";
import { PulumiEventConverter } from "./to-pulumi-events.js";

function digestOf(options, events = busyRun()) {
  const digest = new PreviewDigest(PREVIEW, options);
  for (const event of events) digest.onEvent(event);
  return JSON.parse(JSON.stringify(digest));
}

test("the digest lists logical steps, diagnostics and violations", () => {
  const digest = digestOf({});
  expect(digest.steps.map(({ op }) => op)).toEqual(["same", "create", "update", "replace", "create", "delete"]);
  expect(digest.steps[3]).toMatchObject({ newState: { inputs: { zone: "b", password: "[secret]" } } });
  expect(digest.diagnostics.map(({ severity }) => severity)).toEqual(["info", "warning"]);
  expect(digest).toMatchObject({ duration: 1.2e9, policyViolations: [{ policyName: "backups" }] });
  expect(JSON.stringify(digest)).not.toContain("hunter");
  expect(digestOf({ showReplacementSteps: true, showSames: true }).steps).toHaveLength(10);
});

test("old stack outputs stay out of the digest when the program fails before it says which are secret", () => {
  const unfinished = busyRun().filter(({ type }) => type !== "outputs");
  expect(JSON.stringify(digestOf({}, unfinished))).not.toContain("hunter");
});

test("the stream is numbered, runs from prelude to cancel, and leaves out default providers", () => {
  const events = [];
  const converter = new PulumiEventConverter({ ...UPDATE, config: { "proj:a": "1" } }, {}, (event) =>
    events.push(event),
  );
  for (const event of busyRun()) converter.onEvent(event);
  expect(events.map(({ sequence }) => sequence)).toEqual([...events.keys()]);
  expect(events[0].preludeEvent).toEqual({ config: { "proj:a": "1" } });
  expect(events.at(-2).summaryEvent).toMatchObject({ resourceChanges: { replace: 1 }, result: "succeeded" });
  expect(events.at(-1).cancelEvent).toEqual({});
  expect(JSON.stringify(events)).not.toMatch(/hunter|pulumi:providers/);
});

test("an event log at tcp:// has delivered every event when it closes", async () => {
  const received = [];
  const streamEvents = async (requests) => {
    for await (const { event } of requests) received.push(JSON.parse(event).sequence);
  };
  const server = await serve(implement(Events, { streamEvents }));
  const log = await openEventLog(`tcp://${server.address}`, { cwd: "/" });
  for (let sequence = 0; sequence < 200; sequence++) log.write({ sequence, timestamp: 0 });
  await log.close();
  await server.close();
  expect(received).toEqual([...Array(200).keys()]);
});

test("an event log replaces an earlier one, and keeps anything else beside it", async () => {
  const cwd = scratch();
  writeFiles(cwd, { log: "a program that is longer than any of the events" });
  for (const timestamp of [100, 2]) {
    const log = await openEventLog("log", { cwd });
    log.write({ sequence: 0, timestamp });
    await log.close();
  }
  expect(readdirSync(cwd).map((name) => readFileSync(join(cwd, name), "utf8"))).toEqual([
    '{"sequence":0,"timestamp":2}\n',
    "a program that is longer than any of the events",
  ]);
});
