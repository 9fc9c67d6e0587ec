import fc from "fast-check";
import { expect, test } from "vitest";
import { parseSettings } from "./parse.js";
import { readPlainYaml } from "./plain.js";

test("an ordinary stack file is read without the library", () => {
  const text = "# dev\r\nencryptionsalt: v1:a+b=:v1:c/d==\r\nconfig:\r\n  aws:region: eu-west-1\r\n  app:on: true\r\n";
  const config = { "aws:region": "eu-west-1", "app:on": true };
  expect(readPlainYaml(text)).toEqual({ encryptionsalt: "v1:a+b=:v1:c/d==", config });
});

test("whatever it reads, the library reads as the same", () => {
  const word = fc.constantFrom("a", "b", "c", "a:b", "No", "true", "NULL", "e1", "constructor", "a.b/c-d", "a:", "1");
  const text = fc.tuple(word, fc.string({ maxLength: 3 })).map((parts) => parts.join(""));
  const value = fc.oneof(
    fc.constant(""),
    fc.oneof(word, text).map((written) => ` ${written}`),
  );
  const entry = fc.tuple(fc.constantFrom("", "", " ", "  ", "    "), word, fc.constant(":"), value);
  const other = fc.constantFrom("", "  ", "# c", "   # c", "---", "  - a", "  more", "\ta: b");
  const line = fc.oneof({ arbitrary: entry.map((parts) => parts.join("")), weight: 6 }, other);
  const files = fc.sample(fc.array(line, { minLength: 1, maxLength: 5 }), { seed: 1, numRuns: 20_000 });
  const plain = files.map((lines) => lines.join("\n")).filter((file) => readPlainYaml(file));
  expect(plain.length).toBeGreaterThan(500);
  for (const file of plain) expect(readPlainYaml(file), file).toEqual(parseSettings(file, "a.yaml").value ?? {});
});
