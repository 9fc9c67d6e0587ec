import { expect, test } from "vitest";
import { refusalOf } from "./major-version.js";

test.each([
  ["2.3.0", "2.0.1", false],
  ["2.0.0", "v2.9.0-rc.1", false],
  ["2.0.0", "1.9.0", true],
  ["1.0.0", "10.0.0", true],
  ["0.3.2", "0.3.0", false],
  ["0.4.0", "0.3.0", true],
  ["0.0.0", "3.0.0", false],
  ["1.0.0", undefined, false],
])("a plugin %s, asked for %s, refuses: %s", (version, asked, refuses) => {
  expect(refusalOf({ name: "shop", version }, asked) !== undefined).toBe(refuses);
});
