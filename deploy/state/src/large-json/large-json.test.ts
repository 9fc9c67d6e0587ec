import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonBytes, jsonChunks, NestingError, readJson } from "./index.js";

const { value: values } = fc.letrec((tie) => {
  const text = fc.oneof(fc.constantFrom("__proto__", "", "443", "7", '"],\\', "é☃"), fc.string());
  const list = fc.array(tie("value"), { maxLength: 4 });
  const object = fc.array(fc.tuple(text, tie("value")), { maxLength: 4 }).map(Object.fromEntries);
  return { value: fc.oneof({ maxDepth: 4 }, fc.constantFrom(null, true, 0, -1.5), text, list, list, object, object) };
});
const indents = fc.constantFrom("", "    ");
const runLengths = fc.integer({ min: 0, max: 30 });

function outcomeOf(parse) {
  try {
    return JSON.stringify(parse());
  } catch (error) {
    return error.name;
  }
}

test("writes what JSON.stringify writes", () => {
  const agrees = (value, indent) => {
    const padded = { absent: undefined, value, list: [undefined, value] };
    expect(Buffer.concat([...jsonChunks(padded, indent)]).toString()).toBe(JSON.stringify(padded, undefined, indent));
  };
  fc.assert(fc.property(values, indents, agrees), { seed: 1, numRuns: 300 });
});

test("reads and refuses what JSON.parse does, wherever the runs end", () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom("", ",", "[", "]", "{", "}", '"', ":", "1", " ")), {
    maxLength: 2,
  });
  const agrees = (value, indent, runBytes, changes) => {
    let text = JSON.stringify(value, undefined, indent);
    for (const [place, character] of changes) {
      const offset = place % (text.length + 1);
      text = text.slice(0, offset) + character + text.slice(character ? offset : offset + 1);
    }
    expect(outcomeOf(() => readJson(Buffer.from(text), runBytes))).toBe(outcomeOf(() => JSON.parse(text)));
  };
  fc.assert(fc.property(values, indents, runLengths, edits, agrees), { seed: 1, numRuns: 3000 });
});

test("a long list is written in several chunks, and read back", () => {
  const value = { resources: Array.from({ length: 3000 }, (_, index) => ({ index, text: "x".repeat(1000) })) };
  expect([...jsonChunks(value)].length).toBeGreaterThan(2);
  expect(readJson(jsonBytes(value))).toEqual(value);
});

test("nesting is refused at the limit, before the rest is read", () => {
  expect(readJson(Buffer.from("[".repeat(1000) + "]".repeat(1000)))).toHaveLength(1);
  expect(() => readJson(Buffer.from("[".repeat(1001)))).toThrow(NestingError);
});
