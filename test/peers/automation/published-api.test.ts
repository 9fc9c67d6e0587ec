import { symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../support/files.js";
import { must } from "../../support/process.js";
import { project, publishedSdk, purlinCommand } from "../../support/project.js";

const program = `
  const pulumi = require("@pulumi/pulumi");
  module.exports = async () => {
    const config = new pulumi.Config();
    const file = new pulumi.CustomResource("system:index:File", "note", { path: "note.txt", content: config.require("text") });
    return { content: file.content, token: config.requireSecret("token") };
  };`;

const driver = `
  const { existsSync, readFileSync } = require("node:fs");
  const { LocalWorkspace, StackAlreadyExistsError } = require("@pulumi/pulumi/automation");
  const workDir = process.cwd();
  const args = process.argv[2] === "inline"
    ? { stackName: "dev", projectName: "proj", program: require("./index.js") }
    : { stackName: "dev", workDir };
  (async () => {
    const seen = { events: [] };
    const stack = await LocalWorkspace.createOrSelectStack(args, { workDir });
    seen.version = stack.workspace.pulumiVersion;
    seen.exists = await LocalWorkspace.createStack(args, { workDir }).catch((error) => error instanceof StackAlreadyExistsError);
    await stack.setAllConfig({ text: { value: "one" }, token: { value: "hunter2", secret: true } });
    seen.preview = (await stack.preview()).changeSummary;
    const { outputs, summary } = await stack.up({ onEvent: (event) => seen.events.push(event.resOutputsEvent?.metadata.type) });
    Object.assign(seen, { outputs, result: summary.result });
    await stack.setConfig("text", { value: "two" });
    seen.change = (await stack.up()).summary.resourceChanges;
    seen.content = readFileSync("note.txt", "utf8");
    seen.refresh = (await stack.refresh()).summary.kind;
    await stack.importStack(await stack.exportStack());
    await stack.setTag("team", "a");
    seen.tags = await stack.listTags();
    seen.stacks = await stack.workspace.listStacks();
    await stack.destroy({ remove: true });
    seen.left = [existsSync("note.txt"), await stack.workspace.listStacks()];
    console.log(JSON.stringify(seen));
  })();`;

test.each(["local", "inline"])("the published Automation API runs a %s program on our CLI", async (kind) => {
  const bin = scratch();
  symlinkSync(purlinCommand[1], join(bin, "pulumi"));
  const { dir, env } = project(
    { "package.json": "{}", "index.js": program, "driver.js": driver },
    { pulumiSdk: publishedSdk, env: { PATH: bin + delimiter + process.env.PATH } },
  );
  const { stdout } = await must([process.execPath, "driver.js", kind], { cwd: dir, env });
  expect(JSON.parse(stdout)).toMatchObject({
    version: "3.280.0",
    exists: true,
    preview: { create: 2 },
    events: expect.arrayContaining(["system:index:File"]),
    outputs: { content: { value: "one", secret: false }, token: { value: "hunter2", secret: true } },
    result: "succeeded",
    change: { update: 1, same: 1 },
    content: "two",
    refresh: "refresh",
    tags: { team: "a" },
    stacks: [{ name: "dev", current: true, resourceCount: 3 }],
    left: [false, []],
  });
});
