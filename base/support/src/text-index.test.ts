import fc from "fast-check";
import { expect, test } from "vitest";
import { TextIndex } from "./text-index.js";

function indexOf(texts) {
  const index = new TextIndex();
  for (const text of texts) index.add(text);
  return index;
}

test("finds what a search for each text by itself finds", () => {
  const word = (minLength, maxLength) => fc.string({ unit: fc.constantFrom("a", "b"), minLength, maxLength });
  const property = fc.property(fc.array(word(6, 9)), word(0, 40), (texts, message) => {
    const expected = Array.from(message).flatMap((_, start) => {
      const lengths = texts.filter((text) => message.startsWith(text, start)).map((text) => text.length);
      return lengths.length > 0 ? [{ start, end: start + Math.max(...lengths) }] : [];
    });
    expect(indexOf(texts).spansIn(message)).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test.each([
  ["admin", true],
  ["db://admin@host", true],
  ["administrator", false],
  ["sysadmin", false],
  ["on and on", false],
])("a short text is found only as a word: %s", (message, found) => {
  expect(indexOf(["admin", "on"]).occursIn(message)).toBe(found);
});
