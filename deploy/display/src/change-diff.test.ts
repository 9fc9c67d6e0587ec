import { Asset, OutputValue, Secret, UNKNOWN } from "@purlin/protocol/values";
import { describe, expect, test } from "vitest";
import { changeDiff } from "./change-diff.js";
import { paintDiffLine } from "./diff-lines.js";
import { PreviewDigest } from "./preview-digest.js";
import { createStyle } from "./style.js";
import { done, PREVIEW, recordOf, resource } from "./test-support/runs.js";
import { PulumiEventConverter } from "./to-pulumi-events.js";

function diffOf(before, after, { extra = {}, options = {}, state = {} } = {}) {
  const [change] = recordOf(PREVIEW, done("update", resource("a", before), resource("a", after, state), extra)).changes;
  return changeDiff(change, options).map((line) => paintDiffLine(line, createStyle(false)));
}

test.each([
  ["a nested value", { a: { b: [1, 2] } }, { a: { b: [1, 3] } }, ["~ a.b[1]: 2 => 3"]],
  ["an odd key", { tags: {} }, { tags: { "a.b": "x" } }, ['+ tags["a.b"]: "x"']],
  ["an item put first", { a: ["x", "y"] }, { a: ["w", "x", "y"] }, ['+ a[0]: "w"']],
  ["an unknown", { a: "x" }, { a: UNKNOWN }, ['~ a: "x" => [unknown]']],
  [
    "a provider's own notes",
    { __meta: 1, a: { __defaults: [] } },
    { __meta: 2, a: { __defaults: ["x"], x: 1 } },
    ["+ a.x: 1"],
  ],
  [
    "text",
    { a: "1\n2\n3\n4\n5\n" },
    { a: "1\n2\n3\n4\nV\n" },
    ["~ a:", "      …", "      3", "      4", "    - 5", "    + V"],
  ],
  ["a final newline", { a: "1\n2" }, { a: "1\n2\n" }, ["~ a:", "      1", "      2", "    + "]],
  ["JSON", { a: '{"x":1}' }, { a: '{"x":2}' }, ["~ a:", "      {", '    -   "x": 1', '    +   "x": 2', "      }"]],
  ["JSON that differs only in spacing", { a: "[1]" }, { a: "[ 1 ]" }, ['~ a: "[1]" => "[ 1 ]"']],
  ["a text asset", { a: new Asset({ text: "x" }) }, { a: new Asset({ text: "y" }) }, ['~ a: "x" => "y"']],
])("%s", (_name, before, after, lines) => {
  expect(diffOf(before, after)).toEqual(lines);
});

test("the provider's detailed diff chooses the properties", () => {
  const detailedDiff = { "a.x": { kind: "update", inputDiff: true }, etag: { kind: "update", inputDiff: false } };
  const lines = diffOf({ a: { x: 1, y: 1 } }, { a: { x: 2, y: 2 } }, { extra: { detailedDiff } });
  expect(lines).toEqual(["~ a.x: 1 => 2", "~ etag: (changed)"]);
});

test("hideDiffs hides a path, also inside a value that is added whole", () => {
  const state = { hideDiff: ["a.x"] };
  expect(diffOf({ a: { x: 1 } }, { a: { x: 2 } }, { state })).toEqual(["~ a.x: (hidden by hideDiffs)"]);
  expect(diffOf({}, { a: { x: 12345 } }, { state }).join()).not.toContain("12345");
});

test("huge values stay short, and the difference stays in view", () => {
  const filler = "x".repeat(20_000_000);
  const many = Array.from({ length: 50_000 }, (_, index) => `line ${index}`);
  const before = { body: `${filler}old`, text: many.join("\n") };
  const text = diffOf(before, { body: `${filler}new`, list: many, text: many.toReversed().join("\n") }).join("\n");
  expect(text.length).toBeLessThan(4000);
  expect(text).toMatch(/xold" \(20,000,003 characters\) => "…x+new"/);
});

describe("secrets are masked on both sides, in text and in JSON", () => {
  const secret = new Secret("hunter-2");
  test.each([
    ["plain to secret", { pw: "hunter-1" }, { pw: secret }],
    ["secret to plain", { pw: secret }, { pw: "hunter-3" }],
    ["one secret to another", { pw: new Secret("hunter\n1") }, { pw: new Secret("hunter\n2") }],
    ["a map that becomes secret", { db: { pw: "hunter-1" } }, { db: new Secret({ pw: "hunter-2" }) }],
    ["an item that moves", { list: ["hunter-2"] }, { list: ["a", secret], more: secret }],
    ["a copy under another key", { pw: "hunter-2", url: "db://hunter-2@host" }, { pw: secret }],
    ["a secret output value", { pw: "hunter-1" }, { pw: new OutputValue("hunter-2", true) }],
  ])("%s", (_name, before, after) => {
    const digest = new PreviewDigest(PREVIEW, {});
    const stream = [];
    const converter = new PulumiEventConverter(PREVIEW, {}, (event) => stream.push(event));
    for (const event of done("update", resource("a", before), resource("a", after))) {
      digest.onEvent(event);
      converter.onEvent(event);
    }
    for (const text of [diffOf(before, after).join(), JSON.stringify(digest), JSON.stringify(stream)]) {
      expect(text).toContain("[secret]");
      expect(text).not.toContain("hunter");
    }
  });

  test("a value that only turns secret still shows as a change", () => {
    expect(diffOf({ pw: "hunter-2" }, { pw: secret })).toEqual(["~ pw: (changed)"]);
  });

  test("unless the user asks to see them", () => {
    expect(diffOf({}, { pw: secret }, { options: { showSecrets: true } })).toEqual(['+ pw: "hunter-2"']);
  });
});
