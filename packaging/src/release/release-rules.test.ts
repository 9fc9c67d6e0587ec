import { expect, test } from "vitest";
import { baselineOf, isLargeEnough, smallestVersion } from "./release-rules.js";

test.each([
  ["1.2.3", "major", "1.3.0", false],
  ["1.2.3", "major", "2.0.0-rc.1", true],
  ["1.2.3", "minor", "1.2.4", false],
  ["1.2.3", "minor", "3.0.0", true],
  ["1.2.3", "patch", "1.2.4", true],
  ["0.2.3", "major", "0.2.4", false],
  ["0.2.3", "major", "0.3.0", true],
  ["0.2.3", "minor", "0.2.4", true],
  ["0.0.3", "major", "0.0.4", true],
])("after %s, a %s change as %s: %s", (baseline, bump, version, allowed) => {
  expect(isLargeEnough(version, smallestVersion(baseline, bump))).toBe(allowed);
});

test("the baseline is the highest release below the new version", () => {
  const published = ["1.0.0", "1.10.0", "1.9.0", "2.0.0-rc.1", "3.0.0"];
  expect(["2.0.0", "1.9.1", "0.1.0"].map((version) => baselineOf(version, published))).toEqual([
    "1.10.0",
    "1.9.0",
    undefined,
  ]);
});
