import { symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { nodePluginCommand, openProgram } from "@purlin/langhost";
import { expect, test } from "vitest";
import { linkPackage, repoRoot, scratch, writeFiles } from "../../support/files.js";
import { programFolder, runHosted } from "../../support/hosted.js";
import { run } from "../../support/process.js";
import { cleanEnv } from "../../support/project.js";

const LANGUAGE_PLUGIN = join(repoRoot, "dist/entries/src/bin/language-plugin.js");

function withPlugin(script?: string) {
  const bin = scratch();
  if (script) writeFiles(bin, { "pulumi-language-other": script });
  else symlinkSync(LANGUAGE_PLUGIN, join(bin, "pulumi-language-other"));
  return { runtime: "other", env: { PATH: [bin, process.env.PATH].join(delimiter) } };
}

test("a language plugin on PATH gets the program's place, options and config", async () => {
  const source =
    'import { Config } from "purlin"; console.log("hi"); export const size: string[] = new Config().require("size");';
  const options = { ...withPlugin(), main: "src/app.ts", options: { typecheck: false }, config: { "proj:size": "3" } };
  const result = await runHosted(programFolder({ "src/app.ts": source }), options);
  expect(result).toMatchObject({ ok: true, outputs: { size: "3" }, printed: "hi\n" });
});

test.each([
  ["fails", undefined, /^bad/],
  ["dies at once", "#!/bin/sh\nexit 3", /exited with code 3 before it was ready/],
  ["prints no port", "#!/bin/sh\necho hello; sleep 300", /printed "hello" where its port should be/],
])("a language plugin that %s fails the run", async (_name, script, message) => {
  const result = await runHosted(programFolder({ "index.js": "throw new Error('bad');" }), withPlugin(script));
  expect(result).toMatchObject({ ok: false, errors: [expect.stringMatching(message)] });
});

test("a language plugin that dies in the run fails it", async () => {
  const dir = programFolder({ "index.js": "process.kill(process.ppid, 'SIGKILL'); setInterval(() => {}, 1000);" });
  expect(await runHosted(dir, withPlugin())).toMatchObject({
    ok: false,
    errors: [expect.stringContaining("has ended")],
  });
});

test("an unknown runtime gets a guess", async () => {
  const { errors } = await runHosted(programFolder({}), { runtime: "typescript" });
  expect(errors).toEqual([expect.stringMatching(/pulumi-language-typescript.*\nDid you mean "nodejs"/)]);
});

test("cmd/run takes the arguments and variables of Pulumi's own host", async () => {
  // The outer program stands in for that host.
  const dir = programFolder({
    "inner/index.ts": `import * as pulumi from "@pulumi/pulumi";
      if (process.env.EARLY) process.exit(0);
      class Item extends pulumi.CustomResource {}
      new Item("a:b:C", "inner", { size: new pulumi.Config().require("size"), dry: pulumi.runtime.isDryRun() });`,
    "index.js": `const { PULUMI_NODEJS_MONITOR: address } = process.env;
      const args = ["--monitor", address, "--engine", address, "--project", "proj", "--stack", "dev", "--pwd", "inner", "--dry-run", "--parallel", "4", "."];
      const env = { PULUMI_CONFIG: '{"proj:config:size":"3"}', PULUMI_NODEJS_TYPESCRIPT: "true" };
      const start = (more) => require("node:child_process").spawnSync(
        process.execPath, [require.resolve("@pulumi/pulumi/cmd/run"), ...args], { env: { ...env, ...more } }).status;
      exports.codes = [start({}), start({ EARLY: "1" })];`,
  });
  const { resources, outputs } = await runHosted(dir);
  expect({ resources, outputs }).toEqual({
    resources: { inner: { size: "3", dry: true } },
    outputs: { codes: [0, 1] },
  });
});

test("a plugin in TypeScript runs by itself, or through a driver", async () => {
  const dir = programFolder({
    "index.ts":
      "export const given: string[] = process.argv.slice(2); if (given[0] === 'fail') throw new Error('bad');",
    "driver.cjs": "exports.main = async ({ load, args }) => console.log(args, (await load()).given);",
  });
  const start = (driver: string | undefined, argument: string) => {
    const { file, args } = nodePluginCommand({ path: dir, driver });
    return run([file, ...args, argument], { env: cleanEnv() });
  };
  expect(await start(join(dir, "driver.cjs"), "a")).toMatchObject({ code: 0, stdout: "[ 'a' ] [ 'a' ]\n" });
  expect(await start(undefined, "fail")).toMatchObject({ code: 1, stderr: `bad\n    at ${dir}/index.ts:1:86\n` });
});

test("required plugins come from the packages that the program depends on, directly or not", async () => {
  const manifest = (name: string, rest: object) => JSON.stringify({ name, version: "1.2.0", ...rest });
  const dir = programFolder({
    "package.json": manifest("infra", {
      dependencies: { "@acme/web": "*", absent: "*" },
      devDependencies: { dns: "*" },
    }),
    "../web/package.json": manifest("@acme/web", { peerDependencies: { "@pulumi/aws": "*" } }),
    "../web/node_modules/@pulumi/aws/package.json": manifest("@pulumi/aws", { pulumi: { resource: true } }),
    "node_modules/dns/package.json": manifest("dns", {
      pulumi: { resource: true, name: "zone", version: "v3.0.0", server: "github://a/b" },
    }),
    "node_modules/unused/package.json": manifest("unused", { pulumi: { resource: true, name: "unused" } }),
  });
  linkPackage(dir, "@acme/web", join(dir, "../web"));
  expect(await (await openProgram({ projectDir: dir, runtime: "nodejs", env: {} })).requiredPlugins()).toEqual([
    { name: "zone", version: "3.0.0", downloadUrl: "github://a/b" },
    { name: "aws", version: "1.2.0" },
  ]);
});

test.each([
  [{}, {}, "npm install"],
  [{ "../pnpm-lock.yaml": "" }, {}, "pnpm install"],
  [{ "package.json": '{ "packageManager": "yarn@4.0.0" }' }, {}, "yarn install"],
  [{ "yarn.lock": "" }, { packagemanager: "npm", production: true }, "npm install --omit=dev"],
])("with %j and the options %j, installing runs %s", async (files, options, command) => {
  const bin = scratch();
  for (const name of ["npm", "pnpm", "yarn"]) writeFiles(bin, { [name]: `#!/bin/sh\necho ${name} "$@"` });
  const projectDir = programFolder({ "package.json": "{}", ...files });
  let printed = "";
  const host = await openProgram({ projectDir, runtime: "nodejs", options, env: { PATH: bin } });
  await host.installDependencies((_stream, text) => (printed += text));
  expect(printed).toBe(`${command}\n`);
});
