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
])("handles %s", (_name, description, expected) => {
  expect(unframed(docComment(description))).toBe(expected);
});

test("escapes deprecations too, and writes nothing for no text", () => {
  expect(docComment(undefined, "Use a/*/b.")).toBe("/** @deprecated Use a/*\\/b. */\n");
  expect(docComment(fence("go", "go"))).toBe("");
});
