import { Secret, UNKNOWN } from "@purlin/protocol/values";
import { describe, expect, test } from "vitest";
import { changeDiff } from "./change-diff.js";
import { paintDiffLine } from "./diff-lines.js";
import { createStyle } from "./style.js";
import { done, PREVIEW, recordOf, render, resource } from "./test-support/runs.js";

function linesOf(events) {
  const [change] = recordOf(PREVIEW, events).changes;
  return changeDiff(change, {}).map((line) => paintDiffLine(line, createStyle(false)));
}

/** Each side is its inputs and then its outputs. */
function update(kinds, before, after, extra = {}) {
  const [old, next] = [before, after].map(([inputs, outputs]) =>
    resource("a", inputs, { outputs: { id: "1", ...outputs } }),
  );
  const detailedDiff = Object.fromEntries(
    Object.entries(kinds).map(([path, kind]) => [path, { kind, inputDiff: false }]),
  );
  return linesOf(done("update", old, next, { detailedDiff, ...extra }));
}

const same = (values) => [values, values];

describe("a Terraform provider's diff shows", () => {
  const rule = (port, more) => ({ port, cidrs: ["a", "b"], ...more });
  test.each([
    [
      "a planned value with no input",
      { all: "update" },
      [{}, { all: { a: "1", b: "2" } }],
      [{}, { all: { a: "1", b: "3" } }],
      ['~ all.b: "2" => "3"'],
    ],
    [
      "what is not known yet",
      { etag: "update" },
      [{}, { etag: "x" }],
      [{}, { etag: UNKNOWN }],
      ['~ etag: "x" => [unknown]'],
    ],
    [
      "the members of a set that come and go",
      { set: "update" },
      same({ set: ["a", "b", "c"] }),
      same({ set: ["d", "c", "a"] }),
      ['- set[1]: "b"', '+ set[0]: "d"'],
    ],
    [
      "no member that differs in order or empty values alone",
      { set: "update" },
      same({ set: [rule(1, { note: "" })] }),
      same({ set: [{ port: 2 }, rule(1, { cidrs: ["b", "a"] })] }),
      ["+ set[0]: { port: 2 }"],
    ],
    [
      "no empty value beside a real change",
      { o: "update" },
      [{}, { o: { a: [], b: 1 } }],
      [{}, { o: { b: 2 } }],
      ["~ o.b: 1 => 2"],
    ],
    ["an empty value that is the only change", { o: "update" }, [{}, { o: { a: [] } }], [{}, { o: {} }], ["- o.a: []"]],
    [
      "numbers as the program has them",
      { n: "update" },
      [{ n: 0.1 }, { n: "0.1000000000000000055511151231" }],
      [{ n: 0.3 }, { n: Math.fround(0.3) }],
      ["~ n: 0.1 => 0.3"],
    ],
    [
      "one insertion in a list",
      { "l[0]": "update", "l[1]": "add" },
      same({ l: ["b"] }),
      same({ l: ["a", "b"] }),
      ['+ l[0]: "a"'],
    ],
  ])("%s", (_name, kinds, before, after, lines) => {
    expect(update(kinds, before, after, { exactPlan: { sets: ["set", "set[*].cidrs"] } })).toEqual(lines);
  });
});

describe("a Pulumi provider's diff shows", () => {
  test.each([
    [
      "the planned value, with its defaults",
      { s: "update" },
      [{ s: { a: 1 } }, { s: { a: 1, d: 0 } }],
      [{ s: { a: 2 } }, { s: { a: 2, d: 0 } }],
      ["~ s.a: 1 => 2"],
    ],
    [
      "no loss of defaults where nothing is planned",
      { s: "update" },
      [{ s: { a: 1 } }, { s: { a: 1, d: 0 } }],
      [{ s: { a: 2 } }, {}],
      ["~ s.a: 1 => 2"],
    ],
    [
      "the input where the plan is unknown",
      { a: "update" },
      same({ a: 1 }),
      [{ a: 2 }, { a: UNKNOWN }],
      ["~ a: 1 => 2"],
    ],
    ["the input where the plan is stale", { a: "update" }, same({ a: 1 }), [{ a: 2 }, { a: 1 }], ["~ a: 1 => 2"]],
    ["no loss of an output that changes", { e: "update" }, [{}, { e: "x" }], [{}, {}], ['~ e: "x" => [unknown]']],
    ["drift that is put back", { a: "update" }, [{ a: 1 }, { a: 5 }], [{ a: 1 }, {}], ["~ a: 5 => 1"]],
    [
      "a set's members by their own places",
      { "s[0]": "delete", "s[1]": "add" },
      same({ s: ["a", "b"] }),
      same({ s: ["b", "c"] }),
      ['- s[0]: "a"', '+ s[1]: "c"'],
    ],
  ])("%s", (_name, kinds, before, after, lines) => {
    expect(update(kinds, before, after)).toEqual(lines);
  });
});

describe.each([{}, { exactPlan: { sets: ["s"] } }])("with %j, no planned value shows a secret", (extra) => {
  const secret = new Secret("hunter-2");
  test.each([
    ["that is planned plain", { a: "update" }, same({ a: "x" }), [{ a: secret }, { a: "hunter-2" }]],
    ["that was plain", { a: "update" }, [{}, { a: { k: "hunter-1" } }], [{}, { a: { k: secret } }]],
    ["that was secret", { a: "update" }, [{}, { a: secret }], [{}, { a: "hunter-3" }]],
    ["in a set", { s: "update" }, same({ s: ["x"] }), same({ s: ["x", { key: secret }] })],
    ["in a document", { a: "update" }, same({ a: "x\ny" }), same({ a: new Secret("x\nhunter-2") })],
  ])("%s", (_name, kinds, before, after) => {
    const text = update(kinds, before, after, extra).join();
    expect(text).toContain("[secret]");
    expect(text).not.toContain("hunter");
  });
});

test("a replacement that deletes first shows what its create plans", () => {
  const old = resource("a", {}, { outputs: { zone: "a" }, id: "7" });
  const shared = { reasons: [], deleteBeforeReplace: true, detailedDiff: { zone: { kind: "update-replace" } } };
  const events = [
    ...done("delete-replaced", old, undefined, { ...shared, logical: false }),
    ...done("replace", old, resource("a"), shared),
    ...done("create-replacement", old, resource("a", {}, { outputs: { zone: "b" } }), { ...shared, logical: false }),
  ];
  expect(render(PREVIEW, events, { diff: true })).toContain('old ID: 7\n    ~ zone: "a" => "b"');
});

describe("text", () => {
  const policy = JSON.stringify({ Statement: Array.from({ length: 60 }, (_, index) => ({ Action: `act${index}` })) });

  test.each([
    ["create", undefined, resource("a", { nested: { policy } }), "+"],
    ["delete", resource("a", { nested: { policy } }), undefined, "-"],
  ])("in JSON is whole in a %s", (op, before, after, sign) => {
    expect(linesOf(done(op, before, after))).toContain(`${sign}           "Action": "act59"`);
  });

  test("in JSON is laid out even when it is short", () => {
    const lines = linesOf(done("create", undefined, resource("a", { empty: "{}", policy: '{"Action":"*"}' })));
    expect(lines.slice(0, 4)).toEqual(['+ empty: "{}"', "+ policy: |", "+   {", '+     "Action": "*"']);
  });

  test("in YAML keeps its lines, with control characters escaped", () => {
    const lines = linesOf(done("create", undefined, resource("a", { yaml: "a:\r\n  b: \x1b\r\n" })));
    expect(lines.slice(0, 2)).toEqual(["+ yaml: |", "+   a:"]);
    expect(lines[2]).toMatch(/^\+ {5}b: \\/);
  });

  test("in JSON keeps its numbers, and is compared whatever the order of its keys", () => {
    const [before, after] = ['{"a":1.0,"b":2,"n":9007199254740993}', '{"n":9007199254740995,"b":2,"a":1.0}'];
    const lines = update({ a: "update" }, same({ a: before }), same({ a: after }));
    expect(lines.filter((line) => /^ +[-+]/.test(line))).toEqual([
      '    -   "n": 9007199254740993',
      '    +   "n": 9007199254740995',
    ]);
    expect(lines).toContain('        "a": 1.0,');
  });
});
