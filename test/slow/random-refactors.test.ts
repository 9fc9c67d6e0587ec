import { test } from "vitest";
import { checkRandomRefactors } from "../../deploy/automation/src/moves/test-support/random-refactors.js";

test("1,000 histories of refactors never join two objects", () => checkRandomRefactors(2, 1000), 900_000);
