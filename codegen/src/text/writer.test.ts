import { Description } from "@purlin/schema";
import { expect, test } from "vitest";
import { PLAIN_TEXT } from "./prose.js";
import { Writer } from "./writer.js";

/** Just enough of a language that is not the first target's. */
const PYTHON = {
  readers: { languages: ["python"], medium: PLAIN_TEXT },
  header: ["# top"],
  indent: "    ",
  setsImportsOff: true,
  importStatement: (alias, from) => `import ${from} as ${alias}`,
  identifier: (text) => text.replace(/\W/g, "_"),
  scalar: (value) => JSON.stringify(value),
  key: (name) => JSON.stringify(name),
  docComment: (text) => text.split("\n").map((line) => `# ${line}`),
};

test("indents, and imports each module once under a name that is free", () => {
  const file = new Writer(PYTHON, ["my_sdk"]);
  file.gap();
  file.line(`class my_sdk(${file.importAs("sdk", "my-sdk")}.Base):`);
  file.indented(() => {
    file.gap();
    file.line(`rules = ${file.importAs("sdk", "other")}.read(${file.literal({ name: "a" })})`);
    file.gap();
  });
  file.line("done()");
  expect(file.text().split("\n")).toEqual([
    "# top",
    "",
    "import sdk as my_sdk_",
    "",
    "class my_sdk(my_sdk_.Base):",
    '    rules = my_sdk_.read({ "name": "a" })',
    "done()",
    "",
  ]);
});

const fence = (language) => `\`\`\`${language}\ncode\n\`\`\`\n`;
const example = (body) => `{{% example %}}\n${body}{{% /example %}}`;

test.each([
  ["its own code", fence("ts") + fence("py"), fence("py")],
  ["its own examples", example(`A\n${fence("go")}`) + example(`B\n${fence("py")}`), `B\n${fence("py")}`],
  ["an example that starts twice", example(`A\n{{% example %}}\n${fence("py")}`), `A\n${fence("py")}`],
  ["its own names", '<span pulumi-lang-nodejs="aB" pulumi-lang-python=""a_b"" pulumi-lang-go="AB">x</span>', '"a_b"'],
  ["the plain name where it has none", '<span pulumi-lang-go="AB">a-b</span>', "a-b"],
])("a language's comments have %s", (_name, text, expected) => {
  const file = new Writer({ ...PYTHON, header: [] });
  file.doc({ description: new Description(text) });
  expect(file.text().replace(/^# /gm, "").trim()).toBe(expected.trim());
});
