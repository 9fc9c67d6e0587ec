import { test } from "vitest";
import { checkRandomRefactors } from "./test-support/random-refactors.js";

test("random refactors never join two objects, and a stack that missed them all loses none", () =>
  checkRandomRefactors(1, 30));
