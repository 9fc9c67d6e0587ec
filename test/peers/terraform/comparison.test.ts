import { test } from "vitest";
import { compareOver } from "./comparison/compare.js";

test("after random edits, Purlin has what OpenTofu has, and has replaced nothing that it kept", () =>
  compareOver(5, 2));
