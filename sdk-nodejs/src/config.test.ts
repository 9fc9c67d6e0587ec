import { beforeEach, expect, test } from "vitest";
import { Config, isSecret, runtime } from "./index.js";

const config = new Config("app");

beforeEach(() => {
  const settings = { "app:on": "true", "app:config:size": "1.5", "app:list": "[1]", "app:pw": "hunter2" };
  runtime.setAllConfig({ ...settings, "app:empty": "" }, ["app:pw"]);
});

test("values are parsed, and a missing one is undefined", async () => {
  expect([config.getBoolean("on"), config.requireNumber("size"), config.getObject("list")]).toEqual([true, 1.5, [1]]);
  expect([config.require("empty"), config.get("none"), config.getSecret("none")]).toEqual(["", undefined, undefined]);
  expect(await isSecret(config.requireSecretNumber("size"))).toBe(true);
});

test.each([
  [() => config.requireSecret("token"), "`purlin config set --secret app:token <value>`"],
  [() => config.require("sizes"), 'Did you mean "app:size"?'],
  [() => config.getBoolean("size"), "'app:size' must be true or false, but it is '1.5'"],
  [() => config.getNumber("size", { max: 1 }), "must be at most 1"],
  [() => config.get("on", { allowedValues: ["a"] }), 'must be one of ["a"]'],
  [() => config.get("on", { pattern: "^f" }), "must be a match for /^f/"],
  [() => config.get("on", { minLength: 5 }), "at least 5 characters"],
  [() => config.getObject("pw"), "must be valid JSON, but it is [secret]"],
])("a mistake is explained: %#", (read, message) => {
  expect(read).toThrow(message);
});

test("setting one key keeps which of the others are secret", () => {
  runtime.setConfig("app:more", "1");
  expect(() => config.getNumber("pw")).toThrow("[secret]");
});
