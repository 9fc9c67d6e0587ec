import { test } from "vitest";
import { checkRandomSequences } from "../../deploy/engine/src/test-support/random-sequences.js";

test.each([101, 102, 103, 104, 105])("1,000 random sequences from seed %i", async (seed) => {
  await checkRandomSequences(1000, seed);
});
