import { UNKNOWN } from "@purlin/protocol/values";
import { expect, test } from "vitest";
import { findRenames } from "./rename-hints.js";
import { component, done, PREVIEW, recordOf, resource } from "./test-support/runs.js";

function hints(deleted, created) {
  const events = [
    ...created.flatMap((state) => done("create", undefined, state)),
    ...deleted.flatMap((state) => done("delete", state, undefined)),
  ];
  return findRenames(recordOf(PREVIEW, events).changes).map(({ to, aliases }) => `${to.name} ${aliases}`);
}

const [web, site] = [component("web"), component("site")];
const under = (parent) => ({ parent: parent.urn });

test.each([
  ["a new name", [resource("a", { n: 1 })], [resource("b", { n: 1 })], ['b aliases: [{ name: "a" }]']],
  [
    "a generated physical name, and an input that is not known yet",
    [resource("a", { name: "a-1f2e3d4", net: "n-1", n: 1 })],
    [resource("b", { name: "b-9c8b7a6", net: UNKNOWN, n: 1 })],
    ['b aliases: [{ name: "a" }]'],
  ],
  [
    "a move into a component",
    [resource("a")],
    [resource("a", {}, under(web))],
    ["a aliases: [{ parent: pulumi.rootStackResource }]"],
  ],
  [
    "a move out of one, with a new name",
    [resource("a", { n: 1 }, under(web))],
    [resource("b", { n: 1 })],
    ['b aliases: [{ name: "a", parent: pulumi.createUrn("web", "my:index:Site") }]'],
  ],
  [
    "a component whose children follow its name",
    [web, resource("web-page", { n: 1 }, under(web))],
    [site, resource("site-page", { n: 1 }, under(site))],
    ['site aliases: [{ name: "web" }]'],
  ],
  ["other inputs", [resource("a", { n: 1 })], [resource("b", { n: 2 })], []],
  ["another type", [resource("a")], [resource("b", {}, { type: "shop:index:Shelf" })], []],
  ["two candidates", [resource("a", { n: 1 })], [resource("b", { n: 1 }), resource("c", { n: 1 })], []],
])("%s", (_name, deleted, created, expected) => {
  expect(hints(deleted, created)).toEqual(expected);
});

test("thousands of renames are each matched", () => {
  const many = (prefix) => Array.from({ length: 5000 }, (_, index) => resource(`${prefix}${index}`, { index }));
  const found = hints(many("old"), many("new"));
  expect(found).toHaveLength(5000);
  expect(found[4999]).toBe('new4999 aliases: [{ name: "old4999" }]');
});
