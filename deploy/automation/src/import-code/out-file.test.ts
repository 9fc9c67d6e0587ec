import { expect, test } from "vitest";
import { GO_FILES } from "./go-files.js";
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

test("a Go function whose name is taken gets another, once", () => {
  const file = (body: string) => {
    return `package main\n\nimport (\n\t"shop"\n)\n\n// Call declareLogs now.\nfunc declareLogs() {\n\t${body}\n}\n`;
  };
  const [shelf, box] = [file("shop.NewShelf()"), file("shop.NewBox()")];
  const merged = GO_FILES.merge(box, shelf);
  expect(merged).toBe(`${shelf}\n// Call declareLogs2 now.\nfunc declareLogs2() {\n\tshop.NewBox()\n}\n`);
  expect([GO_FILES.merge(shelf, merged), GO_FILES.merge(box, merged)]).toEqual([undefined, undefined]);
});
