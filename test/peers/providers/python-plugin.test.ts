import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "../../support/project.js";

const PROVIDER = `
import sys
import pulumi
from pulumi.provider import ConstructResult, Provider, main

class Greetings(Provider):
    def construct(self, name, resource_type, inputs, options=None):
        component = pulumi.ComponentResource(resource_type, name, None, options)
        return ConstructResult(component.urn, {"text": pulumi.Output.concat("Hello ", inputs["who"])})

main(Greetings("1.0.0", '{"name": "greet"}'), sys.argv[1:])
`;

test("a Python plugin is installed with its requirements, and serves a component", async () => {
  const app = project({
    "greet/PulumiPlugin.yaml": "runtime: python\n",
    "greet/requirements.txt": "pulumi==3.248.0\n",
    "greet/__main__.py": PROVIDER,
    "index.js": `const { ComponentResource } = require("purlin");
      exports.text = new ComponentResource("greet:index:Greeter", "it", { who: "Ada", text: undefined }, {}, true).text;`,
  });
  await app.must("plugin", "install", "resource", "greet", "1.0.0", "--file", "greet");
  expect(existsSync(join(app.home, "plugins/resource-greet-v1.0.0/venv"))).toBe(true);
  await app.must("stack", "init", "dev");
  await app.must("up", "--yes", "--skip-preview");
  expect(await app.outputs()).toEqual({ text: "Hello Ada" });
});
