import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { repoRoot, scratch } from "../../support/files.js";
import { must } from "../../support/process.js";
import { project, publishedSdk } from "../../support/project.js";

const load = createRequire(join(repoRoot, "package.json"));
const [purlin, automation, system] = ["purlin", "purlin/automation", "purlin/system"].map((name) => load(name));
const { LocalWorkspace, CommandError, ConcurrentUpdateError, StackAlreadyExistsError, StackNotFoundError } = automation;

function place(files = {}) {
  const { dir, env, home } = project(files);
  const { PULUMI_BACKEND_URL, PULUMI_CONFIG_PASSPHRASE, PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION } = env;
  const envVars = { PULUMI_BACKEND_URL, PULUMI_CONFIG_PASSPHRASE, PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION };
  const options = { workDir: dir, pulumiHome: home, envVars };
  const inline = (stackName: string, program = async (): Promise<unknown> => undefined) =>
    LocalWorkspace.createOrSelectStack({ stackName, projectName: "proj", program }, options);
  return { dir, options, inline };
}

async function note() {
  const config = new purlin.Config();
  const file = new system.File("note", { path: `${purlin.getStack()}.txt`, content: config.require("text") });
  return { path: file.path, token: config.getSecret("token") };
}

describe("an inline program", () => {
  test("goes through preview, up, drift, refresh, rename and destroy", async () => {
    const { dir, inline } = place();
    const stack = await inline("dev", note);
    await Promise.all([
      stack.setConfig("text", { value: "one" }),
      stack.setConfig("token", { value: "hunter2", secret: true }),
    ]);
    expect(await stack.getAllConfig()).toEqual({
      "proj:text": { value: "one", secret: false },
      "proj:token": { value: "hunter2", secret: true },
    });
    expect((await stack.preview()).changeSummary).toEqual({ create: 2 });

    const [events, printed] = [[], []];
    const up = await stack.up({
      message: "first",
      onEvent: (event) => events.push(event),
      onOutput: (text) => printed.push(text),
    });
    expect(up.outputs).toEqual({
      path: { value: "dev.txt", secret: false },
      token: { value: "hunter2", secret: true },
    });
    expect(up.summary).toMatchObject({ kind: "update", result: "succeeded", message: "first", version: 1 });
    expect(await stack.outputs()).toEqual(up.outputs);
    expect(printed.join("")).toBe(up.stdout);
    expect(events.find((event) => event.summaryEvent).summaryEvent.resourceChanges).toEqual({ create: 2 });
    expect(JSON.stringify([events, up.stdout])).not.toContain("hunter2");
    expect(readFileSync(join(dir, "dev.txt"), "utf8")).toBe("one");

    await stack.importStack(await stack.exportStack());
    await stack.up({ expectNoChanges: true });
    await stack.setConfig("text", { value: "two" });
    await expect(stack.preview({ expectNoChanges: true })).rejects.toThrow(/No changes were expected/);
    expect((await stack.previewRefresh()).changeSummary).toEqual({ same: 2 });
    expect((await stack.refresh()).summary.kind).toBe("refresh");
    await stack.setTag("team", "a");
    await stack.rename({ stackName: "prod" });
    expect([await stack.listTags(), (await stack.getConfig("token")).value]).toEqual([{ team: "a" }, "hunter2"]);
    expect((await stack.history(2)).map(({ kind }) => kind)).toEqual(["rename", "refresh"]);

    expect((await stack.previewDestroy()).changeSummary).toEqual({ delete: 2 });
    await expect(stack.workspace.removeStack("prod")).rejects.toThrow(/still has resources/);
    await stack.destroy({ remove: true });
    expect([existsSync(join(dir, "dev.txt")), await stack.workspace.listStacks()]).toEqual([false, []]);
  });

  test("sees only its own stack while others run, and the process is left as it was", async () => {
    const { dir, inline } = place();
    const before = [process.cwd(), { ...process.env }];
    const names = Array.from({ length: 10 }, (_, index) => `stack${index}`);
    const stacks = await Promise.all(names.map((name) => inline(name, note)));
    await Promise.all(stacks.map((stack) => stack.setConfig("text", { value: stack.name })));
    const results = await Promise.all(stacks.map((stack) => stack.up()));
    expect(results.map(({ summary }) => summary.resourceChanges)).toEqual(names.map(() => ({ create: 2 })));
    expect(names.map((name) => readFileSync(join(dir, `${name}.txt`), "utf8"))).toEqual(names);
    expect([process.cwd(), { ...process.env }]).toEqual(before);
  });

  test("prints no secret, while its host may", async () => {
    const print = (text) => process.stderr.write(`<${text}>`);
    const stack = await place().inline("dev", async () => print(new purlin.Config().require("token")));
    await stack.setConfig("token", { value: "hunter2", secret: true });
    const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
    await stack.up({ onEvent: () => print("host's hunter2") });
    const written = new Set(write.mock.calls.map(([text]) => text));
    write.mockRestore();
    expect(written).toEqual(new Set(["<[secret]>", "<host's hunter2>"]));
  });

  test("needs no folder or project file", async () => {
    const { options } = place();
    const args = { stackName: "dev", projectName: "loose", program: async () => ({ project: purlin.getProject() }) };
    const stack = await LocalWorkspace.createStack(args, { ...options, workDir: scratch() });
    expect((await stack.up()).outputs.project.value).toBe("loose");
  });

  test("can be stopped by a signal or by cancel, and blocks a second update meanwhile", async () => {
    const { inline } = place();
    const stack = await inline("dev");
    for (const how of ["signal", "cancel"]) {
      const controller = new AbortController();
      let started;
      const running = new Promise((resolve) => (started = resolve));
      const program = () => new Promise(() => started());
      const outcome = stack.up({ program, signal: controller.signal }).catch((error) => error);
      await running;
      await expect(stack.up()).rejects.toBeInstanceOf(ConcurrentUpdateError);
      if (how === "signal") controller.abort();
      else await stack.cancel();
      expect((await outcome).message).toMatch(/cancelled/);
    }
    expect((await stack.up()).summary.result).toBe("succeeded");
  });

  test("imports a resource and gives its code", async () => {
    const stack = await place({ "found.txt": "here" }).inline("dev");
    const { generatedCode } = await stack.import({
      resources: [{ type: "system:index:File", name: "found", id: "found.txt" }],
    });
    expect(generatedCode).toMatch(/new system\.File\(\s*"found"/);
  });
});

test("a local program gets the workspace's environment", async () => {
  const { dir, options } = place({ "index.js": "exports.seen = process.env.GREETING;" });
  const envVars = { ...options.envVars, GREETING: "hello" };
  const stack = await LocalWorkspace.createStack({ stackName: "dev", workDir: dir }, { ...options, envVars });
  expect((await stack.up()).outputs.seen.value).toBe("hello");
});

test("mistakes give typed errors", async () => {
  const { dir, options, inline } = place();
  const stack = await inline("dev");
  await expect(LocalWorkspace.createStack({ stackName: "dev", workDir: dir }, options)).rejects.toBeInstanceOf(
    StackAlreadyExistsError,
  );
  await expect(LocalWorkspace.selectStack({ stackName: "prod", workDir: dir }, options)).rejects.toBeInstanceOf(
    StackNotFoundError,
  );
  await expect(stack.destroy({ targets: ["**::a"] })).rejects.toThrow('Did you mean "target"?');
  await expect(stack.up({ target: "**::a" })).rejects.toThrow("must be an array");
  await expect(stack.setConfig("size", "large")).rejects.toThrow("must be { value: TEXT }");
  await expect(LocalWorkspace.selectStack({ workDir: dir }, options)).rejects.toThrow("`stackName` is required");
  await expect(LocalWorkspace.createStack({ stackName: "a", program() {} })).rejects.toThrow("`projectName`");
  await expect(stack.getConfig("missing")).rejects.toBeInstanceOf(CommandError);
  await expect(stack.up({ attachDebugger: true })).rejects.toThrow(/does not support the option `attachDebugger`/);
});

test("settings are written and read back", async () => {
  const { options } = place();
  const settings = { secretsProvider: "passphrase", config: { "proj:answer": "no", "proj:list": [1] } };
  const workspace = await LocalWorkspace.create({ ...options, stackSettings: { dev: settings } });
  expect(await workspace.stackSettings("organization/proj/dev")).toEqual(settings);
  expect(await workspace.projectSettings()).toEqual({ name: "proj", runtime: "nodejs" });
});

// A test runner has its own handlers for errors and its own handles, so this runs in a bare process.
test("failed runs do not end the host, and a hundred runs leave nothing behind", async () => {
  const { dir, env } = project({
    "host.js": `
      const purlin = require("purlin");
      const { LocalWorkspace } = require("purlin/automation");
      const census = async () => {
        await new Promise((resolve) => setTimeout(resolve, 100));
        return [process.eventNames().map((name) => [name, process.listenerCount(name)]), process.getActiveResourcesInfo()];
      };
      const group = (name) => new purlin.ComponentResource("test:index:Group", name);
      const failing = [
        async () => { throw new Error("thrown"); },
        async () => { group("a").urn.apply(() => { throw new Error("in apply"); }); },
        async () => { void Promise.reject(new Error("unhandled")); group("a"); },
      ];
      (async () => {
        const stack = await LocalWorkspace.createStack({ stackName: "dev", projectName: "proj", program() {} }, { workDir: "." });
        const errors = [];
        for (const program of failing) errors.push(await stack.up({ program }).then(() => "passed", (error) => error.message));
        process.once("unhandledRejection", (error) => errors.push("the host got " + error.message));
        let start;
        const started = new Promise((resolve) => (start = resolve));
        void started.then(() => Promise.reject(new Error("its own")));
        await stack.up({ program: async () => (start(), void group("a")) });
        const before = await census();
        for (let run = 0; run < 100; run++) await stack.up({ program: async () => void group("run" + run) });
        const after = await census();
        const names = (await stack.exportStack()).deployment.resources.map(({ urn }) => urn.split("::").pop());
        console.log(JSON.stringify({ errors, before, after, names }));
      })();`,
  });
  const { output } = await must([process.execPath, "host.js"], { cwd: dir, env });
  const { errors, before, after, names } = JSON.parse(output);
  expect(errors).toEqual(
    ["thrown", "in apply", "unhandled", "the host got its own"].map((text) => expect.stringContaining(text)),
  );
  expect(after).toEqual(before);
  expect(names).toEqual(["proj-dev", "run99"]);
});

test("it has the classes and methods of the published API, but for Pulumi Cloud's", () => {
  const published = load(join(publishedSdk, "automation"));
  const internal = [
    "CommandResult",
    "createCommandError",
    "parseAndValidatePulumiVersion",
    "stackSettingsSerDeKeys",
    "EventsServer",
    "isFullyQualifiedStackName",
  ];
  const missing = Object.keys(published).filter((name) => !(name in automation) && !internal.includes(name));
  expect(missing.filter((name) => !name.startsWith("Remote"))).toEqual([]);
  for (const [name, file] of Object.entries({ Stack: "stack", LocalWorkspace: "localWorkspace" })) {
    const declared = readFileSync(join(publishedSdk, `automation/${file}.d.ts`), "utf8").matchAll(
      /^ {4}(static )?(\w+)\(/gm,
    );
    const absent = [...declared].filter(
      ([, isStatic, method]) => !(isStatic ? automation[name] : automation[name].prototype)[method],
    );
    expect(absent.map(([text]) => text)).toEqual([]);
  }
});
