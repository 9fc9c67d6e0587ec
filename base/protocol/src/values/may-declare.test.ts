import { expect, test } from "vitest";
import { mayDeclareResources } from "./may-declare.js";

const declare = (value) => value;

test.each([
  [(id) => new Map([[id, id]]), true],
  [(id) => declare(id), true],
  [(ids) => ids.map(declare), true],
  [(helper) => helper.declare(), true],
  [(helpers) => helpers[0](), true],
  [declare.bind(undefined), true],
  [(id) => `arn:${id.toUpperCase()}`, false],
  [(ids) => JSON.stringify({ ids: ids.map((id) => Number(id)) }), false],
  [JSON.stringify, false],
])("%s", (callback, expected) => {
  expect(mayDeclareResources(callback)).toBe(expected);
});
