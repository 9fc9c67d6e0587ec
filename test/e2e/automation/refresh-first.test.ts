import { rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repoRoot } from "../../support/files.js";
import { project } from "../../support/project.js";

const load = createRequire(join(repoRoot, "package.json"));
const [purlin, { LocalWorkspace }] = [load("purlin"), load("purlin/automation")];

// Its objects are files, and it takes only the token that the file `token` holds.
const VAULT = `#!/usr/bin/env node
const fs = require("node:fs");
const { ResourceProvider } = require("${repoRoot}/dist/base/protocol/src/messages.js");
const { implement, servePlugin } = require("${repoRoot}/dist/base/protocol/src/rpc/index.js");
let token;
const handlers = {
  configure: ({ args }) => ((token = args.token), { supportsPreview: true }),
  check: ({ news }) => ({ inputs: news }),
  diff() {},
  create: ({ name, preview }) => (preview || fs.writeFileSync(name, ""), { id: name }),
  read({ id }) {
    if (token !== fs.readFileSync("token", "utf8")) throw new Error("the token has expired");
    return fs.existsSync(id) ? { id } : {};
  },
};
servePlugin(implement(ResourceProvider, handlers)).then(console.log);`;

test("with runProgram, the refresh within an update has the providers' current settings", async () => {
  const { dir, env, write, read } = project({ "bin/pulumi-resource-vault": VAULT, token: "old" });
  const names = ["kept", "lost"];
  const program = async () => {
    const provider = new purlin.ProviderResource("vault", "main", { token: read("token") });
    for (const name of names) new purlin.CustomResource("vault:index:Item", name, {}, { provider });
  };
  const options = { workDir: dir, envVars: { ...env, PATH: `${dir}/bin:${env.PATH}` } };
  const stack = await LocalWorkspace.createStack({ stackName: "dev", projectName: "proj", program }, options);
  await stack.up();
  write({ token: "new" });
  rmSync(join(dir, "lost"));
  await expect(stack.preview({ refresh: true })).rejects.toThrow("the token has expired");

  const both = { refresh: true, runProgram: true };
  const changes = { create: 1, update: 1, same: 2 };
  expect((await stack.preview({ ...both, plan: "plan.json" })).changeSummary).toEqual(changes);
  const events = [];
  const { summary } = await stack.up({ ...both, plan: "plan.json", onEvent: (event) => events.push(event) });
  expect([summary.resourceChanges, read("lost")]).toEqual([changes, ""]);
  expect(events.filter((event) => event.preludeEvent || event.summaryEvent)).toHaveLength(2);

  names.push("added");
  const target = ["urn:pulumi:dev::proj::vault:index:Item::added"];
  expect((await stack.up({ ...both, target })).summary.resourceChanges).toMatchObject({ create: 1 });
});
