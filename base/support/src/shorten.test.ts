import { expect, test } from "vitest";
import { Excerpt, shorten, shortenLines } from "./shorten.js";

test("a shortened message keeps its start and its end, and is cut between words", () => {
  const message = `create failed: ${"some detail ".repeat(500)}because the disk is full`;
  expect(shorten(message, 70)).toBe("create failed: some detail some … detail because the disk is full");
  expect(shorten("short", 5)).toBe("short");
});

test.each([2, 3, 10, 99])("no more than %i characters are kept, and no half of one", (limit) => {
  const shortened = shorten("😀".repeat(100), limit);
  expect(shortened.length).toBeLessThanOrEqual(limit);
  expect(() => encodeURI(shortened)).not.toThrow();
});

test("shortened lines keep the first and the last", () => {
  expect(shortenLines(["a", "b", "c", "d", "e"], 4)).toEqual(["a", "… 2 more lines …", "d", "e"]);
});

test("an excerpt of output in pieces is the whole output, shortened", () => {
  const pieces = Array.from({ length: 1000 }, (_, index) => `line ${index}\n`);
  const excerpt = new Excerpt(100);
  for (const piece of pieces) excerpt.add(piece);
  expect(String(excerpt)).toBe(shorten(pieces.join(""), 100));
});
