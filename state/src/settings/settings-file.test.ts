import { lstatSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { scratch } from "../../../test/support/files.js";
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
  ["adds after comments alone", "# hi", ["a"], 1, "# hi\na: 1\n"],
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
  await fc.assert(property, { seed: 6, numRuns: 120 });
});

test.each([
  ["an anchor that is in use", "a: &x 1\nb: *x\n", ["a"]],
  ["a key that a merge supplies", "b: &b { t: 1 }\nm:\n  <<: *b\n", ["m", "t"]],
])("removing %s is refused", (_name, content, path) => {
  expect(() => fileWith(content).remove(path)).toThrow("an anchor or a merge");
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
