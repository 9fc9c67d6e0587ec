import { expect, test } from "vitest";
import { toPackageSpec } from "../schema/package-spec.js";
import { block, computed, optional, providerSchema, required } from "../test-support/shapes.js";

const text = optional("string");
const parameterization = { baseProvider: { name: "terraform-provider", version: "1.0.0" }, parameter: "e30=" };
const shelf = {
  name: required("string"),
  wood_kind: text,
  url: computed("string"),
  price_rule: block("list", { name: text, window: block("list", { name: text }, { maxItems: 1 }) }),
};

function specOf(docs) {
  const schema = providerSchema({ resources: { shop_shelf: shelf }, dataSources: { shop_shelf: { name: text } } });
  return toPackageSpec(schema, { name: "shop", version: "1.0.0", parameterization, docs });
}

const withPage = (page) =>
  specOf({ page: (kind, [name]) => (kind === "resources" && name === "shelf" ? page : undefined) });
const START = "---\nsubcategory: Store\n---\n\n# Resource: shop_shelf\n\nHolds goods.\n\n";
const TOP =
  "* `name` - (Required, Forces new resource) Of the shelf.\n* `wood_kind` - (Optional) One of:\n  * `url` - No field.";

test.each([
  [
    "headings",
    `## Argument Reference\n\n${TOP}\n\n### Price Rules\n\n* \`name\` - (Optional) Of the rule.\n
#### \`window\` Block\n\n* \`name\`- Of the\n  window.\n\n## Attribute Reference\n\n* \`url\` - Where.`,
  ],
  [
    "sentences",
    `## Argument Reference\n\n${TOP}\n\nA \`price_rule\` block supports the following:\n\n* \`name\` - Of the rule.\n
The \`window\` block in \`price_rule\` supports:\n\n* \`name\` - Of the\nwindow.\n\n## Attributes Reference\n\n* \`url\` - Where.`,
  ],
  [
    "bold names and paths",
    `## Argument Reference\n\n${TOP}\n\n**price_rule** is a child block with:\n\n* \`name\` - Of the rule.\n
#### price_rule: window\n\n* \`name\` - Of the\nwindow.\n\n## Attribute Reference\n\n* \`url\` - Where.`,
  ],
  [
    "a sentence that misnames one",
    `## Argument Reference\n\n${TOP}\n\nThe \`price_rule\` object supports:\n\n* \`name\` - Of the rule.\n
The \`HOURS\` object supports:\n\n* \`name\` - Of the\nwindow.\n\n## Attribute Reference\n\n* \`url\` - Where.`,
  ],
  [
    "indentation",
    `## Argument Reference\n\n${TOP}\n* \`price_rule\` - Rules.\n    * \`name\` - Of the rule.\n    * \`window\` - When.
        * \`name\` - Of the\n          window.\n* \`url\` - Where.`,
  ],
  [
    "tfplugindocs",
    `## Schema\n\n### Required\n\n${TOP}\n\n### Read-Only\n\n- \`url\` (String) Where.\n
### Nested Schema for \`price_rule\`\n\nOptional:\n\n- \`name\` (String) Of the rule.\n
### Nested Schema for \`price_rule.window\`\n\nRequired:\n\n- \`name\` (String, Sensitive) Of the\n  window.`,
  ],
])("fields of one name get their own text, where blocks are told by %s", (_style, fields) => {
  const { resources, types } = withPage(START + fields);
  const { description, inputProperties, properties } = resources["shop:index/shelf:Shelf"];
  expect(description).toBe("Holds goods.");
  expect(inputProperties.name.description).toBe("Of the shelf.\n\nChanging it forces a replacement.");
  expect(inputProperties.woodKind.description).toBe("One of:\n* `url` - No field.");
  expect(properties.url.description).toBe("Where.");
  expect(Object.values(types).map((type) => type.properties.name.description)).toEqual([
    "Of the rule.",
    "Of the\nwindow.",
  ]);
});

test("names and import commands are those of the SDK", () => {
  const page =
    "Set `wood_kind`.\n\n## Import\n\nUse a block, or:\n\n```console\n% terraform import shop_shelf.top a,1\n```";
  expect(withPage(page).resources["shop:index/shelf:Shelf"].description).toBe(
    'Set <span pulumi-lang-nodejs="`woodKind`">`wood_kind`</span>.\n\n' +
      "## Import\n\n```sh\npurlin import shop:index/shelf:Shelf top a,1\n```",
  );
});

test("with no pages, each member links to the registry", () => {
  const { resources, functions } = specOf({ address: "https://registry.example/docs" });
  expect(Object.values({ ...resources, ...functions }).map(({ description }) => description)).toEqual([
    "See [`shop_shelf`](https://registry.example/docs/resources/shelf) in the registry.",
    "See [`shop_shelf`](https://registry.example/docs/data-sources/shelf) in the registry.",
  ]);
});

const shelfOf = (page) => withPage(page).resources["shop:index/shelf:Shelf"];

test("links that are defined at the page's end, and the registry's boxes, become plain Markdown", () => {
  const { description, inputProperties } = shelfOf(
    "~> **Note:** See [sizes][].\n\n```\n-> a[b][1]\n```\n\n## Argument Reference\n\n" +
      "* `name` - See [the rules][1], not `a[b][1]`.\n\n[1]: https://example.com/a\n[Sizes]:\nhttps://example.com/b",
  );
  expect(description).toBe("> **Note:** See [sizes](https://example.com/b).\n\n```hcl\n-> a[b][1]\n```");
  expect(inputProperties.name.description).toBe("See [the rules](https://example.com/a), not `a[b][1]`.");
});

test.each([
  ["(Optional) Whether to force a new delivery.", "Whether to force a new delivery."],
  ["(Optional, Conflicts with `url`) A name.", "(Conflicts with `url`) A name."],
  ["Changing this forces a new Shelf to be created.", expect.stringContaining("forces a replacement")],
])("the entry %s keeps its meaning", (entry, shown) => {
  expect(shelfOf("## Argument Reference\n\n* `name` - " + entry).inputProperties.name.description).toEqual(shown);
});

test("a block may have the name of a section", () => {
  const schema = providerSchema({ resources: { shop_shelf: { name: text, schema: block("list", { name: text }) } } });
  const page = () => "## Argument Reference\n\n* `name` - Outer.\n\n### schema\n\n* `name` - Inner.";
  const { types } = toPackageSpec(schema, { name: "shop", version: "1.0.0", parameterization, docs: { page } });
  expect(Object.values(types)[0].properties.name.description).toBe("Inner.");
});
