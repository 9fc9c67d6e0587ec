import { expect, test } from "vitest";
import { createStyle } from "../../../deploy/display/src/style.js";
import {
  busyRun,
  component,
  done,
  PREVIEW,
  recordOf,
  resource,
  step,
  UPDATE,
} from "../../../deploy/display/src/test-support/runs.js";
import { displayWidth } from "../../../deploy/display/src/width.js";
import { capture } from "../test-support/host.js";
import { LiveDisplay } from "./live-display.js";

// oxlint-disable-next-line no-control-regex
const CURSOR_CODES = /\r|\x1b\[\d*[AJK]/g;

function show(run, events, window) {
  const { output, writes } = capture(window);
  const display = new LiveDisplay(
    recordOf(run, []),
    { style: createStyle(false) },
    { stdout: output, stderr: capture().output },
  );
  for (const event of events) display.onEvent(event);
  display.drawFrame();
  const frame = writes.at(-1).replace(CURSOR_CODES, "");
  display.close();
  return { frame, last: writes.at(-1).replace(CURSOR_CODES, "") };
}

test.each([
  ["a preview", PREVIEW, 110],
  ["an update in a narrow window", UPDATE, 70],
])("the last frame of %s", (_name, run, columns) => {
  expect(show(run, busyRun(), { columns, rows: 24 }).last).toMatchSnapshot();
});

test("a frame counts the previewed changes that are done", () => {
  const { output, writes } = capture({ columns: 80, rows: 24 });
  const record = Object.assign(recordOf(UPDATE, []), { previewed: recordOf(PREVIEW, busyRun()) });
  const display = new LiveDisplay(record, { style: createStyle(false) }, { stdout: output, stderr: capture().output });
  const events = busyRun();
  const lastStep = events.findLastIndex(({ type }) => type === "step-done");
  for (const event of events.slice(0, lastStep)) display.onEvent(event);
  display.drawFrame();
  expect(writes.at(-1)).toContain("4 of 5 done · 1 under way");
  display.close();
});

test("at 10,000 resources a frame fits the window, and shows what is under way", () => {
  const groups = Array.from({ length: 100 }, (_, index) => component(`group-${index}`));
  const member = (name, index) => resource(name, {}, { parent: groups[index % 100].urn });
  const creates = Array.from({ length: 10_000 }, (_, index) => member(`長い名前-${"x".repeat(40)}-${index}`, index));
  const events = [
    ...groups.flatMap((group) => done("create", undefined, group)),
    { type: "step-start", step: step("create", undefined, member("slow", 0)) },
    ...creates.flatMap((state) => done("create", undefined, state)),
  ];
  const { frame, last } = show(UPDATE, events, { columns: 60, rows: 20 });
  const lines = frame.trimEnd().split("\n");
  expect(lines.length).toBeLessThan(20);
  expect(Math.max(...lines.map(displayWidth))).toBeLessThan(60);
  expect(frame).toMatch(/slow +creating/);
  expect(frame).toMatch(/1 under way · 100\d\d more not shown/);
  expect(last.match(/ created /g)).toHaveLength(10_100);
});

test("a chain of 10,000 parents does not overflow the stack", () => {
  const chain = Array.from({ length: 10_000 }, (_, index) => component(`level-${index}`));
  const events = chain.flatMap((state, index) =>
    done("create", undefined, { ...state, parent: chain[index - 1]?.urn }),
  );
  expect(show(UPDATE, events, { columns: 100, rows: 20 }).frame).toContain("level-9999");
});
