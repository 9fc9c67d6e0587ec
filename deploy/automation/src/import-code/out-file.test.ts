import { expect, test } from "vitest";
import { TYPESCRIPT_FILES } from "./out-file.js";

const [SDK, SHOP] = ['import * as pulumi from "purlin";\n', 'import * as shop from "shop";\n'];
const CODE = `${SDK}${SHOP}\nconst b = 2;\n`;

test.each([
  [
    "join those at the top",
    `// Ours.\n${SDK}\nconst a = 1;\n`,
    `// Ours.\n${SDK}${SHOP}\nconst a = 1;\n\nconst b = 2;\n`,
  ],
  ["never go into a text", "const a = `\nimport 'x';\n`;\n", `const a = \`\nimport 'x';\n\`;\n\n${CODE}`],
])("new imports %s", (_name, present, merged) => {
  expect(TYPESCRIPT_FILES.merge(CODE, present)).toBe(merged);
  expect(TYPESCRIPT_FILES.merge(CODE, merged)).toBeUndefined();
});
