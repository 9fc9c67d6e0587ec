import { test } from "vitest";
import { checkRandomSequences } from "../test-support/random-sequences.js";

test("random programs, options, targets and failures keep the state valid and forget nothing", async () => {
  await checkRandomSequences(300, 1);
});
