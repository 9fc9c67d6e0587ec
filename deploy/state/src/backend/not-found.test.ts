import { expect, test } from "vitest";
import { noSuchStack } from "./not-found.js";

test("a missing stack may be new, or on another backend", () => {
  expect(noSuchStack("dev", "https://team.invalid", []).fix).toMatch(/stack init dev.*stack migrate/s);
});
