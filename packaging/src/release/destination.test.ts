import { expect, test } from "vitest";
import { destinationOf, withoutOverridden } from "./destination.js";

const at = (name: string) => `http://127.0.0.1/${name}/`;
const manifest = (publishConfig = {}, version = "1.0.0") => ({ name: "@acme/shop", version, publishConfig });
const configured = (more = {}) => ({ registry: at("default"), tag: "latest", scope: "", ...more });

test.each([
  ["default", {}, {}, {}],
  ["manifest", {}, { registry: at("manifest") }, {}],
  ["scope", {}, { registry: at("manifest") }, { "@acme:registry": at("scope") }],
  ["own", {}, { "@acme:registry": at("own") }, { "@acme:registry": at("scope") }],
  ["default", {}, { "@other:registry": at("other") }, {}],
  ["login", {}, {}, { scope: "team", "@team:registry": at("login") }],
  ["flag", { registry: at("flag") }, { "@acme:registry": at("own") }, {}],
])(
  "the registry is %s for the flags %j, publishConfig %j and settings %j",
  (wanted, flags, publishConfig, settings) => {
    expect(destinationOf(manifest(publishConfig), flags, configured(settings)).registry).toBe(at(wanted));
  },
);

test.each([
  ["latest", "1.0.0", {}, {}, {}],
  ["next", "1.0.0-rc.1", {}, {}, {}],
  ["beta", "1.0.0-rc.1", {}, {}, { tag: "beta" }],
  ["edge", "1.0.0", {}, { tag: "edge" }, { tag: "beta" }],
  ["old", "1.0.0", { tag: "old" }, { tag: "edge" }, {}],
])("the tag is %s for %s with %j, %j and %j", (wanted, version, flags, publishConfig, settings) => {
  expect(destinationOf(manifest(publishConfig, version), flags, configured(settings)).tag).toBe(wanted);
});

test.each([
  [{ registry: "npm.example" }, "not an HTTP address"],
  [{ registry: 7 }, "not an HTTP address"],
  [{ tag: "v1" }, "not a valid tag"],
  [{ tag: "--force" }, "not a valid tag"],
])("publishConfig %j is refused", (publishConfig, words) => {
  expect(() => destinationOf(manifest(publishConfig), {}, configured())).toThrow(words);
});

test("what a flag overrides is taken out of publishConfig", () => {
  const given = manifest({ "@acme:registry": at("own"), tag: "edge", provenance: true });
  expect(withoutOverridden(given, { registry: at("flag") })).toEqual({ tag: "edge", provenance: true });
});
