import { lstatSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { parse, Parser, stringify } from "yaml";
import { scratch } from "../../../../test/support/files.js";
import { Draft } from "./draft.js";
import { parseSettings } from "./parse.js";
import { renderDraft } from "./render.js";
import { SettingsFile } from "./settings-file.js";

const folder = scratch();

function fileWith(content, name = "f.yaml") {
  writeFileSync(join(folder, name), content);
  return SettingsFile.read(join(folder, name));
}

async function edited(content, path, value, name) {
  const file = fileWith(content, name);
  if (value === undefined) file.remove(path);
  else file.set(path, value);
  await file.save();
  return readFileSync(file.path, "utf8");
}

test.each([
  ["keeps spacing and a comment", "a:   1   # why\nb: 2\n", ["a"], 5, "a:   5   # why\nb: 2\n"],
  ["keeps a quoted key", '"a": 1\n', ["a"], "x", '"a": x\n'],
  [
    "adds with the file's indentation",
    "m:\n    a: 1\n\n# end\n",
    ["m", "b", "c"],
    2,
    "m:\n    a: 1\n    b:\n        c: 2\n\n# end\n",
  ],
  ["adds with CRLF", "m:\r\n  a: 1\r\n", ["m", "b"], { c: 1 }, "m:\r\n  a: 1\r\n  b:\r\n    c: 1\r\n"],
  ["adds where there is no final newline", "a: 1", ["b"], 2, "a: 1\nb: 2"],
  ["adds to an empty file", "", ["m", "a"], 1, "m:\n  a: 1\n"],
  ["adds after comments alone", "# hi", ["a"], 1, "# hi\na: 1"],
  ["adds between document markers", "---\na: 1\n...\n", ["b"], 2, "---\na: 1\nb: 2\n...\n"],
  ["adds to a file of {}", "{}\n", ["m", "a"], 1, "m:\n  a: 1\n"],
  ["fills a bare key", "m:\nz: 1\n", ["m", "a"], 1, "m:\n  a: 1\nz: 1\n"],
  ["fills an empty map", "m: {}\n", ["m", "a"], 1, "m:\n  a: 1\n"],
  ["adds to a flow map", "m: { a: 1 } # c\n", ["m", "b"], "x, y", 'm: { a: 1, "b": "x, y" } # c\n'],
  [
    "adds to a list that is not indented",
    "l:\n- 1\nz: 1\n",
    ["l", 1],
    { a: 1, b: 2 },
    "l:\n- 1\n- a: 1\n  b: 2\nz: 1\n",
  ],
  ["adds to a map inside a list", "l:\n  - a: 1\n", ["l", 0, "b"], 2, "l:\n  - a: 1\n    b: 2\n"],
  ["adds after a block of text", "a: |\n  x\n\n# c\n", ["b"], 1, "a: |\n  x\nb: 1\n\n# c\n"],
  ["adds after a block that keeps its blank lines", "a: |+\n  x\n\n", ["b"], 1, "a: |+\n  x\n\nb: 1\n"],
  ["adds after a block that ends the file", "a: |\n  x", ["b"], 1, "a: x\nb: 1"],
  ["quotes lines that start with a tab", "a: 1\n", ["a"], "\tx\ny", 'a: "\\tx\\ny"\n'],
  ["replaces a loosely indented list's item", 'm:\n  l: [\n  "a"\n  ]\n', ["m", "l", 0], 1, "m:\n  l: [\n  1\n  ]\n"],
  ["leaves a section bare", "m:\n  a: 1\nz: 1\n", ["m", "a"], undefined, "m:\nz: 1\n"],
  ["replaces a block of text", "a: |\n  x\n  y\nb: 1\n", ["a"], "z", "a: z\nb: 1\n"],
  ["replaces a map with a scalar", "a:\n  b: 1\n\nc: 1\n", ["a"], 2, "a: 2\n\nc: 1\n"],
  ["writes lines as a block", "a: 1\n", ["a"], "x\ny", "a: |-\n  x\n  y\n"],
  ["quotes lines where a block cannot stand", "a: 1 # c\n", ["a"], "x\ny", 'a: "x\\ny" # c\n'],
  ["writes a large integer in plain digits", "a: 1\n", ["a"], 2n ** 63n, "a: 9223372036854775808\n"],
  [
    "overrides a merged key in place",
    "b: &b { t: 1 }\nm:\n  <<: *b\n",
    ["m", "t"],
    2,
    "b: &b { t: 1 }\nm:\n  <<: *b\n  t: 2\n",
  ],
  [
    "copies an alias before changing it",
    "b: &b { t: 1 }\nm: *b\n",
    ["m", "u"],
    2,
    "b: &b { t: 1 }\nm:\n  t: 1\n  u: 2\n",
  ],
  ["keeps an anchor", "a: &x 1\nb: *x\n", ["a"], 2, "a: &x 2\nb: *x\n"],
  ["removes the key's lines only", "# a\na:\n  x: 1 # c\n\n# b\nb: 2\n", ["a"], undefined, "# a\n\n# b\nb: 2\n"],
  ["removes the last line", "a: 1\r\nb: 2", ["b"], undefined, "a: 1"],
  ["removes the first key of a list's item", "l:\n  - a: 1\n    b: 2\n", ["l", 0, "a"], undefined, "l:\n  - b: 2\n"],
  ["removes a list's only item", "l:\n  - 1\n", ["l", 0], undefined, "l: []\n"],
  ["removes from a flow list", "l: [1, 2, 3]\n", ["l", 2], undefined, "l: [1, 2]\n"],
])("an edit %s", async (_name, before, path, value, after) => {
  expect(await edited(before, path, value)).toBe(after);
});

test("a JSON file stays JSON, with its comments and tabs", async () => {
  const before = '{\n\t// why\n\t"m": {\n\t\t"a": 1\n\t}\n}\n';
  const added = await edited(before, ["m", "b"], { c: "x" }, "f.json");
  expect(added).toBe('{\n\t// why\n\t"m": {\n\t\t"a": 1,\n\t\t"b": {\n\t\t\t"c": "x"\n\t\t}\n\t}\n}\n');
  expect(await edited(added, ["m", "b"], undefined, "f.json")).toBe(before);
  expect(JSON.parse(await edited("", ["m", "a"], 1, "f.json"))).toEqual({ m: { a: 1 } });
});

test("any text reads back the same, in both dialects of YAML, and removing it restores the file", async () => {
  const tricky = fc.constantFrom(
    ..."007 1.10 1e3 no null ~ 0x1F 1_000 0o7 2024-01-01 <<  - *a #x 1:30 = 0b1 089".split(" "),
  );
  const text = fc.oneof(
    tricky,
    fc.string(),
    fc.string({ unit: "binary" }),
    fc.string({ unit: fc.constantFrom(..." \n\r\t#:a\u0085\u2028".split("")) }),
  );
  const before = "# top\nm:\n  z: 1 # c\n      # deep\n\nend: 1\n";
  const property = fc.asyncProperty(text, text, async (key, value) => {
    fc.pre(key !== "z" && key !== "__proto__");
    const after = await edited(before, ["m", key], value);
    expect(fileWith(after).value.m[key]).toBe(value);
    expect(parse(after, { version: "1.1" }).m[key]).toBe(value);
    // Go's reader refuses control characters, and takes these others for line breaks.
    expect(after.replace(/[\n\t]/g, "")).not.toMatch(/[\p{Cc}\u2028\u2029]/u);
    expect(await edited(after, ["m", key], undefined)).toBe(before);
  });
  await fc.assert(property, { seed: 6, numRuns: 60 });
});

test.each([
  ["an anchor that is in use", "a: &x 1\nb: *x\n", ["a"]],
  ["a key that a merge supplies", "b: &b { t: 1 }\nm:\n  <<: *b\n", ["m", "t"]],
])("removing %s is refused", async (_name, content, path) => {
  await expect(edited(content, path, undefined)).rejects.toThrow("an anchor or a merge");
});

test("numbers are read as Pulumi reads them", () => {
  expect(fileWith("a: [0644, 1_000, 0x1F, 089, 1.10, -5, no, 2024-01-01, 9007199254740993]").value.a).toEqual([
    420,
    1000,
    31,
    89,
    1.1,
    -5,
    "no",
    "2024-01-01",
    9007199254740993n,
  ]);
});

test.each([
  ["quoted lines that are level with their key", "m:\n  a: '{\n    1\n  }'\n", "{ 1 }"],
  ["quoted lines with no indentation", 'm:\n  a: "x\ny"\n  b: 1\n', "x y"],
  ["brackets with tabs and no indentation", "m:\n  a: [\n\t1,\nx\n]\n  b: 1\n", [1, "x"]],
  ["a comment with no space before it", 'm:\n  a: [# c\n  "x"]# c\n', ["x"]],
  ["an escaped apostrophe", "m:\n  a: \"it\\'s \\\\'\"\n", "it's \\'"],
  ["text that ends in a colon", "m:\n  a: [arn:aws:s3:::, x]\n", ["arn:aws:s3:::", "x"]],
  ["a block that ends the file", "m:\n  a: |\n    x", "x"],
  ["an alias as a key", "k: &k b\nm:\n  a:\n    *k: { *k: 1 }\n", { b: { b: 1 } }],
  ["a lone dash in brackets", "m:\n  a: [-, x, -]\n", ["-", "x", "-"]],
  ["a block that starts below its key", "m:\n  a:\n  >-\n   x\n   y\n  b: 1\n", "x y"],
  ["Unicode's line breaks in quotes", "m:\n  a: 'x\u2028    y z'\n", "x\u2028y z"],
  ["Unicode's line breaks in a block", "m:\n  a: |\n    x\u2029     y\n    z\n", "x\u2029 y\nz\n"],
  ["tags", "m:\n  a: [!!str 1, !!int '2', !!binary aGk=, !other 3]\n", ["1", 2, "hi", "3"]],
  ["floats", "m:\n  a: [1_0.5, .5, 1e3, 1e999, 0X1f, 99999999999999999999]\n", [10.5, 0.5, 1000, "1e999", 31, 1e20]],
  ["merges, in their order", "x: &x { k: 1, j: 1 }\nm:\n  a: { j: 0, <<: [*x, { k: 2 }] }\n", { j: 0, k: 1 }],
])("a file with %s is read as Pulumi reads it", (_name, content, value) => {
  expect(fileWith(content).value.m.a).toEqual(value);
});

test("any series of edits gives the value that it should, in every layout", async () => {
  const start = { m: { a: 1, l: [{ a: "x\ny", b: 2 }, [3, 4], 5], b: { a: null } }, z: "end" };
  const layouts = [
    ["f.yaml", stringify(start)],
    ["f.yaml", stringify(start, { indentSeq: false }).replaceAll("\n", "\r\n").trimEnd()],
    ["f.yaml", stringify(start, { collectionStyle: "flow" })],
    ["f.json", JSON.stringify(start, undefined, 2)],
  ];
  const path = fc.array(fc.constantFrom("a", "b", "c", "l", 0, 1, 2), { minLength: 1, maxLength: 3 });
  const value = fc.constantFrom(undefined, undefined, 7, "t\nu\n", [], {}, { a: [1] });
  const edits = fc.array(fc.tuple(path, value), { maxLength: 12, size: "max" });
  const property = fc.property(fc.constantFrom(...layouts), edits, ([name, text], series) => {
    const parsed = parseSettings(text, name);
    const draft = new Draft(parsed.value);
    for (const [steps, value] of series) {
      if (typeof steps[0] === "string") draft.apply({ path: ["m", ...steps], value });
    }
    const { m, z } = renderDraft(parsed, draft, name).value;
    expect({ m: m ?? {}, z }).toEqual(draft.value);
  });
  fc.assert(property, { seed: 2, numRuns: 300 });
});

test("thousands of edits are saved with one reading of the result", async () => {
  const keys = Array.from({ length: 3000 }, (_, n) => `k${n}`);
  const file = fileWith(`m:\n${keys.map((key) => `  ${key}: 1\n`).join("")}`);
  const parses = vi.spyOn(Parser.prototype, "end");
  for (const key of keys) {
    file.remove(["m", key]);
    file.set(["m", `${key}x`], 2);
  }
  await file.save();
  expect(parses).toHaveBeenCalledTimes(1);
  parses.mockRestore();
  expect(readFileSync(file.path, "utf8")).toBe(`m:\n${keys.map((key) => `  ${key}x: 2\n`).join("")}`);
});

test("an alias stays one when it is given its anchor's new value, and parts from it otherwise", async () => {
  const file = fileWith("a: &x { s: 1 }\nb: *x\nc: *x\n");
  for (const [key, value] of Object.entries({ a: 2, b: 2, c: 1 })) file.set([key, "s"], value);
  await file.save();
  expect(readFileSync(file.path, "utf8")).toBe("a: &x { s: 2 }\nb: *x\nc:\n  s: 1\n");
});

test.each([
  ["half of a character", "\ud800", "not valid Unicode"],
  ["a value that is too deep", JSON.parse("[".repeat(200) + "]".repeat(200)), "100 levels"],
  ["a value that is too large", "x".repeat(9 * 2 ** 20), "larger than 8 MB"],
])("%s is not saved", async (_name, value, message) => {
  await expect(edited("a: 1\n", ["b"], value)).rejects.toThrow(message);
  expect(readFileSync(join(folder, "f.yaml"), "utf8")).toBe("a: 1\n");
});

test.each([
  ["```json\n{}\n```", /f\.json:1:1: .*\nRemove this Markdown fence/],
  ['{"a": NaN}', /f\.json:1:7: .*\nJSON has no NaN/],
  ["[".repeat(1000), /100 levels deep/],
])("bad JSON names the cause (%#)", (content, message) => {
  expect(() => fileWith(content, "f.json")).toThrow(message);
});

test("a key that JSON repeats takes its last value, and is removed whole", async () => {
  const content = '{"a": 1, "b": 0, "a": 2}';
  expect(fileWith(content, "f.json").value).toEqual({ a: 2, b: 0 });
  expect(await edited(content, ["a"], undefined, "f.json")).toBe('{"b": 0}');
});

test("a stack file's later documents are kept and passed over, unless they hold settings", async () => {
  const [name, first, notes] = ["Pulumi.dev.yaml", "config:\n  a: 1\n", "---\nnotes:\n  config: old\n"];
  expect(await edited(first + notes, ["config", "b"], 2, name)).toBe(`${first}  b: 2\n${notes}`);
  for (const rest of [`${notes}---\nconfig: {}\n`, "---\n  b: 2\n"]) {
    expect(() => fileWith(first + rest, name)).toThrow("more than one YAML document");
  }
});

test("a file that never ends is refused", () => {
  expect(() => SettingsFile.read("/dev/zero")).toThrow("larger than 8 MB");
});

const merges = [
  "m0: &m0 { a: 1 }",
  ...Array.from({ length: 40 }, (_, n) => `m${n + 1}: &m${n + 1} { <<: [*m${n}, *m${n}] }`),
];
const bomb = ["a0: &a0 [1, 1]", ...Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`)];

test.each([
  ["a tab", "a:\n\tb: 1\n", /f\.yaml:2:1: .*\nIndent with spaces/],
  ["a duplicate key", "a: 1\nb: 2\na: 3\n", /f\.yaml:3:1: .*unique/],
  ["an alias with no anchor", "a: *.example.com\n", /f\.yaml:1:4: /],
  ["a merge conflict", "a: 1\n<<<<<<< HEAD\nb: 1\n=======\nb: 2\n>>>>>>> x\n", /f\.yaml:2:1: .*merge conflict/],
  ["a no-break space", "a: 1\nb:\u00a02\nc: 3\n", /f\.yaml:2:3: .*no-break space/],
  ["two documents", "a: 1\n---\nb: 1\n", /f\.yaml:2:1: .*more than one/],
  ["no map", "name:proj\n", /f\.yaml:1:1: .*must be a map/],
  ["a circle", "a: &a [*a]\n", /levels deep/],
  ["aliases that multiply", bomb.join("\n"), /over 1000000 values/],
  ["merges that double", merges.join("\n"), /over 1000000 values/],
  ["aliases of a long text", `a: &a ${"x".repeat(100_000)}\nb: [${"*a, ".repeat(100)}]`, /larger than 8 MB/],
  ["an open quote", 'a: "x\nb: 1\nc: "y"\n', /f\.yaml:1:4: .*quote is not closed/],
  ["an open bracket", "a: [x\nb: 1\nc: 2\n", /f\.yaml:1:4: .*bracket is not closed/],
  ["a template's placeholder", "a: {{ name }}\n", /f\.yaml:1:5: .*\nPut quotes/],
  ["endless lines", `a:\n${"- 1\n".repeat(1_000_001)}`, /over 1000000 values or lines/],
  ["endless lists", `a:\n${"- ".repeat(1000)}`, /levels deep/],
  ["endless nesting", `a: ${"[".repeat(200_000)}`, /levels deep/],
])("a file with %s names the cause", (_name, content, message) => {
  expect(() => fileWith(content)).toThrow(message);
});

test("saving keeps another writer's edit, the encoding, the mode and a symbolic link", async () => {
  const [real, link] = [join(folder, "real.yaml"), join(folder, "link.yaml")];
  writeFileSync(real, Buffer.from("\uFEFFa: 1\n", "utf16le"), { mode: 0o600 });
  symlinkSync(real, link);
  const [first, second] = [SettingsFile.read(link), SettingsFile.read(link)];
  first.set(["b"], 2);
  second.set(["c"], 3);
  await Promise.all([first.save(), second.save()]);
  expect(readFileSync(real, "utf16le")).toBe("\uFEFFa: 1\nb: 2\nc: 3\n");
  expect([lstatSync(link).isSymbolicLink(), statSync(real).mode & 0o777]).toEqual([true, 0o600]);
});
