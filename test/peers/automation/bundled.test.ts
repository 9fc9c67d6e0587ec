import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { scratch, writeFiles } from "../../support/files.js";
import { run } from "../../support/process.js";
import { project } from "../../support/project.js";

const APP = `
import { LocalWorkspace } from "purlin/automation";
import { asset } from "purlin";
import { Password } from "purlin/system";

async function deploy(args) {
  try {
    const { outputs } = await (await LocalWorkspace.createOrSelectStack(args)).up();
    console.log("kind: " + outputs.kind.value);
  } catch (error) {
    console.log(error.message);
  }
}

async function main() {
  const program = async () => ({ kind: new Password("db").id.apply(() => "inline") });
  await deploy({ stackName: "inline", projectName: "app", program });
  for (const workDir of process.argv.slice(2)) await deploy({ stackName: "dev", workDir });
  const members = await new asset.Bundle(process.argv.at(-1) + "/index.ts").assets;
  console.log(Object.keys(members).join());
}

main();
`;

test.each([
  ["cjs", ""],
  [
    "esm",
    'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url), { filename: __filename, dirname: __dirname } = import.meta;',
  ],
] as const)("a bundle in the format %s deploys, far from any install", async (format, banner) => {
  const box = project({ "index.ts": 'export const kind: string = "local";' });
  const [app, bare] = [scratch(), scratch()];
  writeFiles(app, { "package.json": '{ "name": "app", "version": "9.9.9" }' });
  writeFiles(bare, { "Pulumi.yaml": "name: bare\nruntime: nodejs\n", "index.js": "" });
  const outfile = join(app, "dist", format === "esm" ? "app.mjs" : "app.js");
  const stdin = { contents: APP, resolveDir: box.dir };
  await build({ stdin, outfile, format, banner: { js: banner }, bundle: true, platform: "node", logLevel: "error" });

  const { output } = await run([process.execPath, outfile, bare, box.dir], { cwd: app, env: box.env });
  expect(output).toMatch(
    /^kind: inline\n[^]*a bundle does not hold[^]*mark it as external[^]*kind: local\nindex.js\n$/,
  );
});
