import { test } from "vitest";
import { compareOver } from "../peers/terraform/comparison/compare.js";

test.each([3, 6, 13])("Purlin ends where OpenTofu ends, through 25 random edits (seed %i)", (seed) =>
  compareOver(25, seed),
);
