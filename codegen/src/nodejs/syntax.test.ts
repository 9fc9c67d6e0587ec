import { Description } from "@purlin/schema";
import { expect, test } from "vitest";
import { Writer } from "../text/writer.js";
import { TYPESCRIPT } from "./syntax.js";

function docComment(description, deprecation) {
  const file = new Writer({ ...TYPESCRIPT, header: [] });
  file.doc({
    description: description && new Description(description),
    deprecation: deprecation && new Description(deprecation),
  });
  return file.text();
}

const fence = (language, code) => `\`\`\`${language}\n${code}\n\`\`\`\n`;
const unframed = (comment) => comment.replace(/^\/\*\*\s|\s+\*\/\n$/g, "").replace(/^ \* ?/gm, "");

test.each([
  ["the end of a comment", 'logs/*/today "a" \\', 'logs/*\\/today "a" \\'],
  ["other line breaks", "a\r\nb\u2028c\0d", "a\nb\nc d"],
  [
    "other languages",
    `A\n${fence("typescript", "ts")}${fence("python", "py")}${fence("go", "go")}B`,
    `A\n${fence("typescript", "ts")}B`,
  ],
  ["shell and data", fence("sh", "ls") + fence("json", "{}"), (fence("sh", "ls") + fence("json", "{}")).trim()],
  ["a fence inside a longer one", "````python\n```\nx\n````\nB", "B"],
  [
    "examples with no TypeScript",
    `{{% examples %}}\n## Usage\n{{% example %}}\n### Go\n${fence("go", "go")}{{% /example %}}\n{{% example %}}\n${fence("ts", "ts")}{{% /example %}}\n{{% /examples %}}`,
    `## Usage\n\n${fence("ts", "ts").trim()}`,
  ],
  [
    "a chooser",
    `<!--Start PulumiCodeChooser -->\n${fence("ts", "ts")}<!--End PulumiCodeChooser -->`,
    fence("ts", "ts").trim(),
  ],
  ["names by language", 'Set <span pulumi-lang-nodejs="`aB`" pulumi-lang-go="`AB`">`a_b`</span>.', "Set `aB`."],
  ["references", "See {{% ref #/resources/shop:index:Shelf/properties/size %}}.", "See Shelf.size."],
  ["controls of terminals", "a\x1b[2Jb\x9bc\u202ed", "a [2Jb c d"],
  ["what looks like a tag", "@deprecated by a@b.c, or `x @internal`", "\\@deprecated by a@b.c, or `x \u2060@internal`"],
  ["a package's name in code", "Run `npm i @shop/sdk`.", "Run `npm i @shop/sdk`."],
  [
    "placeholders",
    "At <host>, not `<port>` or <https://a.example>",
    "At \\<host>, not `<port>` or <https://a.example>",
  ],
  [
    "HTML",
    '<p>Set <code>a</code>:</p>\n    <ul><li> <p><a href="https://a.example">one</a></p></li></ul>',
    "Set `a`:\n\n- [one](https://a.example)",
  ],
  ["comments and shortcodes", "A<!-- note -->{{% notes type=x %}}b{{< /x >}} `{{< y >}}`", "Ab `{{< y >}}`"],
  ["links into a website", "[`a`](../a.html), [b](#b), [c](https://c.example)", "`a`, b, [c](https://c.example)"],
  ["a callout", "~> Careful.", "> Careful."],
  ["a fence that never ends", "```sh\nls", fence("sh", "ls").trim()],
  ["a section that is left empty", `A\n\n## Usage\n\n### Go\n${fence("go", "go")}\n## More\nB`, "A\n\n## More\nB"],
])("handles %s", (_name, description, expected) => {
  expect(unframed(docComment(description))).toBe(expected);
});

test("escapes deprecations too, and writes nothing for no text", () => {
  expect(docComment(undefined, "Use a/*/b.")).toBe("/** @deprecated Use a/*\\/b. */\n");
  expect(docComment(fence("go", "go"))).toBe("");
});
