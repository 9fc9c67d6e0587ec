// Providers and policy packs that the Pulumi CLI runs from their source.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Analyzer, ResourceProvider } from "@purlin/protocol/messages";
import { connect } from "@purlin/protocol/rpc";
import { isRunning } from "@purlin/support/processes";
import { expect, onTestFinished, test } from "vitest";
import { linkPackage, repoRoot, scratch, writeFiles } from "../../support/files.js";
import { run, start, waitUntil } from "../../support/process.js";
import { cleanEnv, publishedSdk } from "../../support/project.js";
import { languageService } from "./support/language-service.js";

const NOTE_PID = 'require("node:fs").writeFileSync(`${__dirname}/pid`, String(process.pid));';

const PACK = {
  "PulumiPolicy.yaml": "runtime: purlin\nmain: pack.ts\n",
  "package.json": '{ "version": "2.1.0" }',
  "pack.ts": `import * as pulumi from "@pulumi/pulumi";
    import { PolicyPack } from "@pulumi/pulumi/policy";
    ${NOTE_PID}
    const most: number = new pulumi.Config().requireNumber("most");
    new PolicyPack("sizes", { policies: [{
      name: "small", description: "Keeps things small.", enforcementLevel: "mandatory",
      validateResource({ props, stackTags }, report) {
        if (props.size > most) report([pulumi.getStack(), pulumi.runtime.isDryRun(), stackTags.get("team")].join());
      },
    }] });`,
};

const PROVIDER = {
  "PulumiPlugin.yaml": "runtime: purlin\n",
  "package.json": '{ "name": "shop", "version": "1.0.0" }',
  "index.ts": `import { main } from "@pulumi/pulumi/provider";
    ${NOTE_PID}
    void main({ version: "1.0.0", create: async () => ({ id: process.argv.at(-1) as string, outs: {} }) }, process.argv.slice(2));`,
};

const THING = { type: "shop:index:Thing", urn: "urn:pulumi:dev::proj::shop:index:Thing::it", name: "it" };

function pluginFolder(files: Record<string, string>, sdk = repoRoot) {
  const folder = scratch();
  writeFiles(folder, files);
  linkPackage(folder, "@pulumi/pulumi", sdk);
  return folder;
}

async function expectEnd(folder: string) {
  const pid = Number(readFileSync(join(folder, "pid"), "utf8"));
  await waitUntil("the plugin's end", () => !isRunning(pid));
}

test("a pack loads with the stack's settings, and ends when the engine hangs up", async () => {
  const folder = pluginFolder({ ...PACK, "pack.ts": `console.log("loading");\n${PACK["pack.ts"]}` });
  const { client, hangUp } = await (await languageService()).runPlugin(Analyzer, "analyzer", folder);
  const stack = { project: "proj", stack: "dev", dryRun: true };
  await client.configureStack({ ...stack, config: { "proj:most": "3" }, tags: { team: "web" } });
  expect(await client.getAnalyzerInfo({})).toMatchObject({ name: "sizes", version: "2.1.0" });
  expect((await client.analyze({ ...THING, properties: { size: 3 } })).diagnostics).toEqual([]);
  expect((await client.analyze({ ...THING, properties: { size: 4 } })).diagnostics).toMatchObject([
    { enforcementLevel: "mandatory", message: expect.stringContaining("dev,true,web") },
  ]);
  await hangUp();
  await expectEnd(folder);
});

test("a pack that does not load fails the call, and says why", async () => {
  const { client, rest } = await (await languageService()).runPlugin(Analyzer, "analyzer", pluginFolder(PACK));
  await expect(client.getAnalyzerInfo({})).rejects.toThrow("exited with code 1 before it served any policy");
  expect(await rest()).toEqual({ printed: expect.stringContaining("most"), code: 1 });
});

test("a provider goes on after a cancel, and ends when the engine hangs up", async () => {
  const folder = pluginFolder(PROVIDER);
  const { host, runPlugin } = await languageService();
  const { client, hangUp } = await runPlugin(ResourceProvider, "resource", folder);
  await host.cancel({});
  expect((await client.create(THING)).id).toMatch(/^127\.0\.0\.1:/);
  await hangUp();
  await expectEnd(folder);
});

test("a provider on the published SDK runs on that", async () => {
  const source = `const { provider } = require("@pulumi/pulumi");
    provider.main({ version: require("@pulumi/pulumi/package.json").name }, process.argv.slice(2));`;
  const folder = pluginFolder({ "package.json": '{ "name": "shop" }', "index.js": source }, publishedSdk);
  const { client } = await (await languageService()).runPlugin(ResourceProvider, "resource", folder);
  expect(await client.getPluginInfo({})).toEqual({ version: "@pulumi/pulumi" });
});

function aliasCommand(folder: string, name: string) {
  return [process.execPath, require.resolve(`@pulumi/pulumi/cmd/${name}`, { paths: [folder] })];
}

async function startThroughAlias(service, folder: string, [name, ...args]: string[], env = {}) {
  const started = start([...aliasCommand(folder, name), ...args], { cwd: folder, env: { ...cleanEnv(), ...env } });
  const port = await new Promise((resolve) => started.child.stdout.once("data", resolve));
  const client: any = connect(service, `127.0.0.1:${Number(String(port))}`);
  onTestFinished(client.close);
  return { client, kill: () => started.child.kill("SIGKILL") };
}

test("Pulumi's own host runs a pack through the alias, and its kill ends the pack", async () => {
  const folder = pluginFolder(PACK);
  const env = { PULUMI_NODEJS_PROJECT: "proj", PULUMI_NODEJS_STACK: "dev", PULUMI_CONFIG: '{"proj:most":"3"}' };
  const { client, kill } = await startThroughAlias(Analyzer, folder, ["run-policy-pack", "127.0.0.1:1", folder], env);
  const { diagnostics } = await client.analyze({ ...THING, properties: { size: 4 } });
  expect(diagnostics).toMatchObject([{ message: expect.stringContaining("dev,false") }]);
  kill();
  await expectEnd(folder);
});

test("Pulumi's own host runs a provider through the alias, with `nodeargs` before its folder", async () => {
  const folder = pluginFolder(PROVIDER);
  const args = ["run-plugin", "--no-warnings", folder, "127.0.0.1:1"];
  const { client, kill } = await startThroughAlias(ResourceProvider, folder, args);
  expect((await client.create(THING)).id).toBe("127.0.0.1:1");
  kill();
  await expectEnd(folder);
});

test("a pack with no entry gets a message, and no stack trace", async () => {
  const folder = pluginFolder({ "PulumiPolicy.yaml": "runtime: nodejs\n" });
  const { code, stderr } = await run(aliasCommand(folder, "run-policy-pack"), { cwd: folder, env: cleanEnv() });
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(/^There is no index\.ts[^\n]*\n.*\n$/) });
});
