import { Secret, type PropertyMap } from "@purlin/protocol/values";
import { expect, test } from "vitest";
import { ignoreChanges } from "./ignore-changes.js";

test.each<[string, PropertyMap, PropertyMap, PropertyMap, boolean]>([
  ["a", { a: 1, b: 1 }, { a: 2, b: 2 }, { a: 1, b: 2 }, true],
  ["a", {}, { a: 2 }, {}, true],
  ["a", { a: 1 }, {}, { a: 1 }, true],
  ["*", { a: 1 }, { b: 2 }, { a: 1 }, true],
  ['tags["a.b"]', { tags: { "a.b": 1 } }, { tags: { "a.b": 2, c: 3 } }, { tags: { "a.b": 1, c: 3 } }, true],
  ["a.b.c", {}, {}, {}, true],
  ["a.b", {}, { a: { b: 2, c: 2 } }, { a: { c: 2 } }, true],
  ["a.b", { a: { b: 1 } }, {}, {}, false],
  ["a.b.c", {}, { a: { b: { c: 2 } } }, { a: { b: { c: 2 } } }, false],
  ["list[1]", { list: [1, 1] }, { list: [2, 2, 2] }, { list: [2, 1, 2] }, true],
  ["list[1]", { list: [1, 1] }, { list: [2] }, { list: [2] }, false],
  ["list[5]", { list: [1] }, { list: [2] }, { list: [2] }, true],
  ["list[*].n", { list: [{ n: 1 }] }, { list: [{ n: 2 }, { n: 2 }] }, { list: [{ n: 1 }, { n: 2 }] }, false],
  [
    "map.*.n",
    { map: { x: { n: 1 } } },
    { map: { x: { n: 2 }, y: { n: 2 } } },
    { map: { x: { n: 1 }, y: { n: 2 } } },
    true,
  ],
  ["a.b", { a: new Secret({ b: 1 }) }, { a: { b: 2 } }, { a: { b: new Secret(1) } }, true],
  ["a.b", { a: new Secret({ b: 1 }) }, { a: new Secret({ b: 2, c: 2 }) }, { a: new Secret({ b: 1, c: 2 }) }, true],
  ["constructor", {}, { a: 1 }, { a: 1 }, true],
])("%s, case %#", (path, olds, news, inputs, reachable) => {
  expect(ignoreChanges(Object.freeze(olds), Object.freeze(news), [path])).toEqual({
    inputs,
    unreachable: reachable ? [] : [expect.any(String)],
  });
});
