import { test } from "vitest";
import { checkRandomSequences } from "../test-support/random-sequences.js";

test("random programs, options, targets and failures keep the state valid and true to the cloud", async () => {
  await checkRandomSequences(80, 1);
});
