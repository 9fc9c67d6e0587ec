import { expect, test } from "vitest";
import { must } from "../../support/process.js";
import { project } from "../../support/project.js";
import { takeCalls } from "../../support/tickets.js";

const UP = ["up", "--yes", "--skip-preview"];

/** The region is captured by the program, and the zone and token are read in `configure`. */
const program = (body: string) => ({
  "index.js": `const pulumi = require("purlin"); const fs = require("node:fs");
    const region = new pulumi.Config().require("region");
    const provider = {
      async configure({ config }) { this.rest = (config.get("zone") ?? "none") + " " + config.require("token"); },
      note(text) { fs.appendFileSync("calls.log", text + " " + region + " " + this.rest + "\\n"); },
      async create({ name }) { return { id: name }; },
      async read(id) { this.note("read " + id); return { id }; },
      async update() {},
      async delete(id) { this.note("delete " + id); },
    };
    const thing = (name, more) => new pulumi.dynamic.Resource(provider, name, { name, ...more });
    ${body}`,
});

test("a resource is read and deleted with its own settings, and today's secrets", async () => {
  const box = project(program('thing("a"); thing("b"); thing("c");'));
  await box.must("stack", "init", "dev");
  await box.must("config", "set-all", "--plaintext", "region=north", "--secret", "token=first-token");
  await box.must(...UP);

  box.write(program('thing("a"); thing("b"); thing("c", { size: 2 }); thing("d");'));
  await box.must(
    "config",
    "set-all",
    "--plaintext",
    "region=south",
    "--plaintext",
    "zone=z",
    "--secret",
    "token=second-token",
  );
  await box.must(...UP);
  takeCalls(box.dir);
  box.write(program('thing("b"); thing("c", { size: 2 }); thing("d");'));
  await box.must(...UP);
  expect(takeCalls(box.dir)).toEqual(["delete a north none second-token"]);

  await box.must("destroy", "--yes", "--skip-preview", "--refresh");
  const places = ["b north none", "c north none", "d south z"];
  expect(takeCalls(box.dir)).toEqual(
    ["delete", "read"].flatMap((call) => places.map((place) => `${call} ${place} second-token`)),
  );
});

test("an inline program's one provider object is configured for each resource in turn", async () => {
  const box = project({
    "tool.js": `const pulumi = require("purlin"); const { LocalWorkspace } = require("purlin/automation");
      const provider = {
        async configure({ config }) { this.region = config.require("region"); },
        create: async ({ name }) => ({ id: name }),
        async delete(id) { await new Promise((resolve) => setTimeout(resolve, 50)); deleted.push(id + " " + this.region); },
      };
      const [names, deleted] = [[], []];
      const program = async () => names.forEach((name) => new pulumi.dynamic.Resource(provider, name, { name }));
      LocalWorkspace.createStack({ projectName: "inline", stackName: "dev", program }).then(async (stack) => {
        for (const [name, value] of [["a", "north"], ["b", "south"]]) {
          names.push(name);
          await stack.setConfig("region", { value });
          await stack.up();
        }
        await stack.destroy();
        console.log(deleted.sort().join());
      });`,
  });
  expect((await must([process.execPath, "tool.js"], { cwd: box.dir, env: box.env })).stdout).toBe("a north,b south\n");
});
