import { expect, test } from "vitest";
import { LineSplitter } from "./lines.js";

function linesOf(pieces) {
  const lines = [];
  const splitter = new LineSplitter((line) => lines.push(line));
  for (const piece of pieces) splitter.add(piece);
  splitter.end();
  return lines;
}

test("lines are whole, however they arrive", () => {
  expect(linesOf(["a", "b\r", "\nc\n\n", "d"])).toEqual(["ab", "c", "", "d"]);
});

test("a line that never ends comes in pieces, with nothing lost and no word cut", () => {
  const text = "token-0123456789 ".repeat(200_000);
  const lines = linesOf(text.match(/.{1,50000}/g));
  expect(Math.max(...lines.map((line) => line.length))).toBeLessThan(1_200_000);
  expect(lines.join("").replaceAll("…", "") === text).toBe(true);
  expect(lines.slice(0, -1).map((line) => line.slice(-17))).toEqual(Array(lines.length - 1).fill("token-0123456789…"));
});
