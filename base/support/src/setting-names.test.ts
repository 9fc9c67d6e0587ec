import { expect, test } from "vitest";
import { holdsPlace, mayBePlace } from "./setting-names.js";

test.each<[string, unknown, boolean, boolean]>([
  ["region", "north", true, true],
  ["api", "https://one.example", true, true],
  ["store", "/srv/one", true, true],
  ["db", "localhost:5432", true, true],
  ["where", "eu-west-1", true, true],
  ["shard", "blue", false, true],
  ["image", "1.2.3", false, true],
  ["logLevel", "debug", false, false],
  ["size", 3, false, false],
  ["token", "https://one.example", false, false],
])("%s: %s is a place in config: %s, and among a provider's settings: %s", (name, value, inConfig, inSettings) => {
  expect([holdsPlace(name, value), mayBePlace(name, value)]).toEqual([inConfig, inSettings]);
});
