import { describe, expect, test } from "vitest";
import {
  busyRun,
  component,
  done,
  PREVIEW,
  recordOf,
  render,
  replacement,
  resource,
  stackState,
  step,
  summary,
  UPDATE,
} from "./test-support/runs.js";

test.each([
  ["a preview", PREVIEW, {}],
  ["a preview with --diff", PREVIEW, { diff: true }],
  ["a preview with every step", PREVIEW, { showSames: true, showReplacementSteps: true, suppressOutputs: true }],
  ["an update", UPDATE, {}],
])("%s", (_name, run, options) => {
  const text = render(run, busyRun(), options);
  expect(text).not.toContain("hunter");
  expect(text).toMatchSnapshot();
});

test("a resource that moves is shown and counted as moved", () => {
  const inSite = { parent: component("site").urn };
  const events = [
    ...done("same", resource("kept"), resource("kept")),
    ...done("same", resource("logs"), resource("journal")),
    ...done("same", resource("page", {}, inSite), resource("page")),
    ...done("update", resource("db", { size: 1 }), resource("store", { size: 2 }, inSite)),
    summary({ same: 3, update: 1 }),
  ];
  const text = render(PREVIEW, events);
  expect(text).toContain("journal move  was logs\n");
  expect(text).toContain("page move  was under site\n");
  expect(text).toContain("store update  moved, was db at the top level; ~size\n");
  expect(text).toContain("~ 1 to update\n    2 to move\n    1 unchanged");
  expect(render(UPDATE, events)).toContain("2 moved\n");
});

test("a refresh names drift, and compares outputs", () => {
  const [kept, before, lost] = ["kept", "changed", "lost"].map((name) => resource(name, { size: 1 }));
  const events = [
    ...done("refresh", kept, kept, { refreshResult: "same" }),
    ...done("refresh", before, { ...before, outputs: { size: 2 } }, { refreshResult: "update" }),
    ...done("refresh", lost, undefined, { refreshResult: "delete" }),
    summary({ same: 1, update: 1, delete: 1 }),
  ];
  expect(render({ ...PREVIEW, kind: "refresh" }, events, { diff: true })).toMatchSnapshot();
});

test("a preview shows only the true changes of an exported resource", () => {
  const exported = (db) => stackState({ db: { id: "d-1", ...db } });
  const root = step("same", exported({ size: 1 }), exported({ size: 2, "@isPulumiResource": true }));
  const text = render(PREVIEW, [{ type: "outputs", step: root }, summary({ same: 1 })]);
  expect(text).toContain("Outputs:\n  ~ db.size: 1 => 2\n\n");
});

test("a failed update shows its error once, and names what failed", () => {
  const failing = step("create", undefined, resource("web"));
  const events = [
    { type: "step-start", step: failing },
    { type: "diagnostic", severity: "error", urn: failing.urn, message: "out of stock" },
    { type: "step-failed", step: failing, partial: false },
    summary({}, "failed"),
  ];
  expect(render(UPDATE, events)).toMatchSnapshot();
});

test("every status line stays, but for a download's progress", () => {
  const lines = (extra) =>
    ["a", "a", "b"].map((message) => ({ type: "diagnostic", severity: "info", ephemeral: true, message, ...extra }));
  expect(render(PREVIEW, lines({}))).toBe("Previewing update (dev)\n\na\na\nb\n");
  expect(render(PREVIEW, lines({ code: "engine/plugin-download" }))).toBe("Previewing update (dev)\n\na\n");
});

describe("a default provider", () => {
  const provider = (name, inputs) => resource(name, inputs, { type: "pulumi:providers:shop", id: "1" });
  const shown = (events) => render(PREVIEW, [...events, summary({ same: 1 })], { diff: true });
  const internal = { internal: true };
  const upgrade = (region) => [
    ...done("create", undefined, provider("default_2", { version: "2", region }), internal),
    ...done("delete", provider("default_1", { version: "1", region: "eu" }), undefined, internal),
  ];

  test("is shown when its settings change", () => {
    const text = shown(
      done("update", provider("default", { region: "eu" }), provider("default", { region: "us" }), internal),
    );
    expect(text).toContain('default update  ~region\n    ~ region: "eu" => "us"');
    expect(text).toContain("~ 1 provider with new settings");
  });

  test("is shown in an upgrade only if its settings change too", () => {
    expect(shown(upgrade("us"))).toContain('~ region: "eu" => "us"');
    expect(shown(upgrade("eu"))).not.toContain("provider");
  });
});

test("a delete that the update may not make is worded and counted apart", () => {
  const deletes = [...done("delete", resource("a"), undefined, { uncertain: true }), ...done("delete", resource("b"))];
  const text = render(PREVIEW, [...deletes, summary({ delete: 2 })]);
  expect(text).toContain("Item a may be deleted  an apply callback");
  expect(text).toContain("- 1 to delete\n    - 1 that may be deleted\n");
});

describe("a replacement says why", () => {
  const net = resource("net").urn;
  test.each([
    [{ kind: "properties", paths: ["zone", "disk.size"] }, "because zone, disk.size cannot change in place"],
    [{ kind: "dependency", urn: net, paths: ["subnet"] }, "because subnet comes from net, which is replaced"],
    [{ kind: "replace-on-changes", paths: ["tags"] }, "because tags is in replaceOnChanges"],
    [{ kind: "provider", urn: net }, "because its provider net changed"],
    [{ kind: "requested" }, "because --replace names it"],
  ])("%j", (reason, words) => {
    for (const [run, deleteFirst] of [PREVIEW, UPDATE].flatMap((run) => [
      [run, true],
      [run, false],
    ])) {
      const text = render(run, replacement(resource("app"), resource("app"), [reason], { deleteFirst }));
      expect(text.split(words)).toHaveLength(2);
    }
  });
});

test("no control character of a user's reaches the terminal", () => {
  const nasty = "a\x1b[2J\x1b]0;title\x07\r\u009b1m\u202eb";
  const before = resource(nasty, { [nasty]: nasty, text: `${nasty}\n1` }, { type: `shop:index:${nasty}` });
  const after = { ...before, inputs: { [nasty]: [nasty], text: `${nasty}\n2` } };
  const events = [
    ...replacement(before, after, [{ kind: "properties", paths: [nasty] }]),
    { type: "diagnostic", severity: "error", urn: before.urn, message: nasty },
    { type: "output", source: "program", stream: "stdout", text: `${nasty}\n` },
    { type: "policy-violation", packName: nasty, policyName: nasty, enforcementLevel: "mandatory", message: nasty },
    summary(),
  ];
  const text = render({ ...PREVIEW, stack: nasty, config: { [nasty]: nasty } }, events, {
    diff: true,
    showConfig: true,
  });
  expect(text).toContain("a\\u001b[2J");
  expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Control}\u202e]/u);
});

test.each([true, false])("a renamed replacement is one change, with deleteFirst %s", (deleteFirst) => {
  const events = replacement(resource("old"), resource("new"), [{ kind: "requested" }], { deleteFirst });
  const record = recordOf(UPDATE, events);
  expect(record.changes).toMatchObject([{ name: "new", op: "replace", replaced: true }]);
  expect(record.find(resource("new").urn)).toBe(record.changes[0]);
});

test("a step that the run did not get to is not called failed", () => {
  const healthy = step("delete", resource("healthy"), undefined);
  const events = [
    { type: "step-start", step: healthy },
    { type: "step-skipped", step: healthy },
    summary({}, "failed"),
  ];
  const text = render(UPDATE, events);
  expect(text).toContain("healthy delete skipped");
  expect(text).not.toContain("failed");
});

test("only a resource with an object is said to retain it", () => {
  const deleted = (state) => render(PREVIEW, done("delete", { ...state, retainOnDelete: true }, undefined));
  expect(deleted(resource("logs"))).toContain("retained");
  expect(deleted(component("site"))).not.toContain("retained");
});
