import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { purlinCommand } from "../../support/project.js";
import { replaceFolder } from "../../support/files.js";
import { openTerminal } from "../../support/terminal.js";
import { terraformStack } from "../../support/terraform-stack.js";
import { providerBinary } from "../../support/terraform.js";

const program = (name) =>
  `new (require("@pulumi/local").File)("${name}", { filename: "${name}.txt", content: "${name}" });`;

test("a provider works in the folder that replaced the program's while the question waited", async () => {
  const stack = await terraformStack({
    "Pulumi.yaml": "name: proj\nruntime: nodejs\nmain: infra/\n",
    "infra/index.js": program("old"),
  });
  await stack.add(await providerBinary("local"));
  await stack.up();
  stack.write({ "infra/index.js": program("new") });
  const terminal = await openTerminal([...purlinCommand, "up"], { cwd: stack.dir, env: stack.env });
  await terminal.waitFor("Perform this update of dev?");
  replaceFolder(join(stack.dir, "infra"));
  await terminal.type("yes\r");
  expect(await terminal.waitFor("[exit")).toContain("[exit 0]");
  expect(["old", "new"].filter((name) => existsSync(join(stack.dir, `infra/${name}.txt`)))).toEqual(["new"]);
});
