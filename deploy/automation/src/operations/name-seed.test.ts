import { expect, test } from "vitest";
import { nameSeedOf } from "./name-seed.js";

const provider = (id) => ({ type: "pulumi:providers:shop", custom: true, id });
const item = (id) => ({ type: "shop:index:Item", custom: true, id });
const seed = (time, ...resources) => nameSeedOf({ updatedAt: time && new Date(time), sealed: () => ({ resources }) });

test("one saved state gives one seed", () => {
  expect(seed(1, provider("p"), item("a"))).toBe(seed(1, provider("p"), item("a")));
});

test.each([
  ["a later save", [1, provider("p")], [2, provider("p")]],
  ["another stack", [1, provider("p")], [1, provider("q")]],
  ["a step that only the journal has", [1, provider("p"), item("a")], [1, provider("p"), item("b")]],
  ["an empty stack", [1], [1]],
  ["a state with no time", [undefined, provider("p")], [undefined, provider("p")]],
])("%s gives another seed", (_name, left, right) => {
  expect(seed(...left)).not.toBe(seed(...right));
});
