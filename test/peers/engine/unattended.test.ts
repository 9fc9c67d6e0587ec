// What CI jobs meet: tokens that change, and being cancelled.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { waitUntil } from "../../support/process.js";
import { project } from "../../support/project.js";

const NOW = ["--yes", "--skip-preview"];

const PROVIDER = `
const fs = require("node:fs");
const { PartialFailure, serveProvider } = require("purlin/provider");
const text = { type: "string" };
const schema = {
  name: "desk",
  config: { variables: { token: text } },
  resources: { "desk:index:Seat": { inputProperties: { pace: text, plan: { $ref: "pulumi.json#/Asset" } } } },
};
const Seat = {
  async create({ inputs, signal }) {
    if (inputs.pace !== "slow") return { id: "seat" };
    fs.writeFileSync("plugin-started", "");
    await new Promise((resolve) => signal.addEventListener("abort", resolve));
    throw new PartialFailure("cancelled", { id: "half" });
  },
  read: ({ client, previous }) => (client(), previous),
  delete: ({ client }) => client(),
};
const configure = ({ token }) => () => {
  if (token !== fs.readFileSync("valid-token", "utf8")) throw new Error("401");
};
serveProvider({ configure, resources: { Seat } }, { schema });
`;

async function projectWith(program: string) {
  const app = project({
    "Pulumi.yaml": "name: proj\nruntime: nodejs\nplugins:\n  providers:\n    - { name: desk, path: desk }\n",
    "desk/pulumi-resource-desk": `#!/usr/bin/env node${PROVIDER}`,
    "index.js": `const purlin = require("purlin");${program}`,
  });
  await app.must("stack", "init", "dev");
  return app;
}

test("a provider that the program made gets the new token, and a refresh leaves its asset as it was", async () => {
  const app = await projectWith(`
    const provider = new purlin.ProviderResource("desk", "own", { token: new purlin.Config().requireSecret("key") });
    new purlin.CustomResource("desk:index:Seat", "seat", { plan: new purlin.asset.StringAsset("rows") }, { provider });
  `);
  const rotate = (token: string) => {
    app.write({ "valid-token": token });
    return app.must("config", "set", "--secret", "key", token);
  };
  await rotate("first-token");
  await app.must("up", ...NOW);
  await rotate("second-token");
  await app.must("refresh", ...NOW, "--expect-no-changes");
  expect((await app.resources()).at(-1).inputs.plan).toMatchObject({ text: "rows", hash: expect.any(String) });
  await app.must("destroy", ...NOW);
});

test("SIGINT and then SIGTERM save what a plugin and a command answer, and leave nothing pending", async () => {
  const app = await projectWith(`
    new purlin.CustomResource("desk:index:Seat", "seat", { pace: "slow" });
    new (require("purlin/system").Command)("wait", { create: "touch command-started; sleep 600" });
  `);
  const update = app.start("up", ...NOW);
  const hasStarted = (name: string) => existsSync(join(app.dir, `${name}-started`));
  await waitUntil("both creates", () => hasStarted("plugin") && hasStarted("command"));
  update.child.kill("SIGINT");
  // A signal that follows the first too closely counts as its echo, so keep sending.
  await waitUntil("the second signal", () => update.soFar().includes("Stopping") || !update.child.kill("SIGTERM"));
  await update.done;

  const { deployment } = JSON.parse((await app.must("stack", "export")).stdout);
  expect([deployment.resources.at(-1).id, deployment.pending_operations ?? []]).toEqual(["half", []]);
});
