import { posix } from "node:path";
import { bindSpec } from "@purlin/schema";
import { expect, test } from "vitest";
import { goldenModel, goldenNames } from "../../scripts/generate-golden.js";
import { nodejs } from "../nodejs/index.js";
import { docsTarget } from "./index.js";

const docs = docsTarget([nodejs]);
const text = { type: "string" };
const ref = (name) => ({ $ref: `#/types/shop:${name}` });
const object = (properties) => ({ type: "object", properties });

function brokenLinks(files) {
  const anchorsOf = (page) => Array.from(page.matchAll(/^#+ (.*)$/gm), ([, title]) => title.toLowerCase());
  return [...files].flatMap(([path, page]) => {
    const targets = Array.from(page.matchAll(/\]\((?!https:)([^)]*)\)/g), ([, target]) => target);
    return targets.filter((target) => {
      const [file, anchor] = target.split("#");
      const linked = file ? files.get(posix.join(posix.dirname(path), file)) : page;
      return !linked || (anchor && anchorsOf(linked).filter((each) => each === anchor).length !== 1);
    });
  });
}

const uses = { a: ref("index:Inputs"), b: ref("index:box"), c: ref("index:Box"), d: ref("a.md:Größe$") };
const awkward = bindSpec({
  name: "shop",
  types: {
    "shop:index:Inputs": object({ self: ref("index:Inputs") }),
    "shop:index:box": object({}),
    "shop:index:Box": object({ owner: { $ref: "#/resources/shop:index:Index" } }),
    "shop:a.md:Größe$": { ...text, enum: [{ value: "a`b" }] },
  },
  resources: {
    "shop:index:Index": { inputProperties: uses, description: "See [the guide](../guide.html) and <script>." },
    "shop:index:Types": { inputProperties: { c: uses.c } },
    "shop:a.md:Box": { properties: { d: uses.d } },
    "shop:b:Box": { inputProperties: { myName: { ...text, description: "One.\n# Two\nThree." } } },
  },
});

test("every link leads to one page and one heading", async () => {
  for (const model of [awkward, ...(await Promise.all(goldenNames.map(goldenModel)))]) {
    expect(brokenLinks(docs.generate(model))).toEqual([]);
  }
  expect(docs.generate(awkward).get("Index_.md")).toContain("[Inputs_](#inputs_)");
});

test("a description stays text", () => {
  const files = docs.generate(awkward);
  expect(files.get("Index_.md")).toContain("See the guide and &lt;script>.");
  expect(files.get("b/Box.md")).toContain("  One.\n\n  **Two**\n\n  Three.");
});

test("another language adds its names and its examples", () => {
  const names = (model) => ({
    ...nodejs.names(model),
    language: { id: "python", title: "Python", fence: "python" },
    propertyName: () => "my_name",
    usageOf: () => ["pulumi_shop.Box()"],
  });
  const description = "## Example Usage\n```python\nsnake()\n```\n```go\ngopher()\n```";
  const model = bindSpec({
    name: "shop",
    resources: { "shop:index:Box": { description, inputProperties: { myName: text } } },
  });
  const page = docsTarget([nodejs, { names }]).generate(model).get("Box.md");
  expect(page).toMatch(/new shop\.Box\([^]*pulumi_shop\.Box\(\)[^]*snake\(\)[^]*`myName`, in Python `my_name`/);
  expect(page).not.toContain("gopher");
});

test.each([
  ["shop:b:Box", "The resource `shop:b:Box` of shop."],
  ["b.box", "The resource `shop:b:Box` of shop."],
  ["Index", "See the guide and <script>."],
  ["Größe$", '- `` "a`b" ``'],
  [undefined, "- Index: See the guide and <script>."],
])("describes %s for a terminal", (member, expected) => {
  expect(docs.describe(awkward, member)).toContain(expected);
});

test.each([
  ["Box", "shop:a.md:Box or shop:b:Box"],
  ["Indx", 'Did you mean "Index"?'],
])("refuses to guess which member %s is", (member, fix) => {
  expect(() => docs.describe(awkward, member)).toThrow(expect.objectContaining({ fix: expect.stringContaining(fix) }));
});

test("pages tell that an order does not matter, and ask for no setting that has a default", () => {
  const tags = { type: "array", items: text, language: { purlin: { unordered: true } } };
  const config = { variables: { url: text, zone: { ...text, default: "a" } }, defaults: ["url", "zone"] };
  const resources = { "shop:index:Box": { inputProperties: { tags } } };
  const files = docs.generate(bindSpec({ name: "shop", config, resources }));
  expect(files.get("Box.md")).toContain("Its order does not matter.");
  expect(files.get("index.md")).toMatch(/`url` \(string, required\)[^]*`zone` \(string\)/);
});
