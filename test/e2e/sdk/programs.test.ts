// What only a real process shows: exit codes, the user's lines, and callbacks over the wire.
import { cpSync, existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { repoRoot } from "../../support/files.js";
import { must } from "../../support/process.js";
import { project } from "../../support/project.js";

const PRELUDE = `import * as purlin from "purlin"; import { File } from "purlin/system";
const kept = new File("kept", { path: "kept.txt" });
`;
const UNCHECKED = "name: proj\nruntime:\n  name: nodejs\n  options:\n    typecheck: false\n";

describe("a mistake fails the run, is shown once, and deletes nothing", () => {
  const site = project({ "Pulumi.yaml": UNCHECKED, "index.ts": `${PRELUDE}new File("old", { path: "old.txt" });` });
  beforeAll(async () => {
    await site.must("stack", "init", "dev");
    await site.must("up", "--yes", "--skip-preview");
  });

  test.each([
    ["an Output in a string", 'new File("a", { path: `${kept.path}.bak` });', /An Output was turned[^]*?index\.ts:3/g],
    ["an error in an apply", 'kept.id.apply(() => { throw new Error("bad"); });', /bad\n.*index\.ts:3/g],
    [
      "a value that never arrives",
      'new File("a", { path: "a", content: purlin.output(new Promise<string>(() => {})) });',
      /"a" \(system:index:File\) waits for its property "content"\n.*index\.ts:3/g,
    ],
  ])("%s", async (_name, line, message) => {
    site.write({ "index.ts": PRELUDE + line });
    const { code, output } = await site.run("up", "--yes", "--skip-preview");
    expect(output.match(message), output).toHaveLength(1);
    expect(output).not.toContain("/dist/");
    expect(code).not.toBe(0);
    expect(existsSync(join(site.dir, "old.txt"))).toBe(true);
  });
});

test("transforms and hooks run, a delete hook after the program has ended", async () => {
  const program = (files: string[]) => `${PRELUDE}
    const goodbye = new purlin.ResourceHook("goodbye", ({ name }) => console.log("deleted", name));
    const afterCreate = [({ newOutputs }: any) => console.log("created", purlin.Output.isInstance(newOutputs.content))];
    purlin.runtime.registerResourceTransform(({ props, opts }) =>
      ({ props: { ...props, content: purlin.interpolate\`\${props.content}!\` }, opts }));
    for (const name of ${JSON.stringify(files)}) {
      const content = purlin.secret(kept.path);
      new File(name, { path: name, content }, { hooks: { afterCreate, afterDelete: [goodbye] } });
    }`;
  const site = project({ "Pulumi.yaml": UNCHECKED, "index.ts": program(["a"]) });
  await site.must("stack", "init", "dev");
  expect((await site.must("up", "--yes", "--skip-preview")).output).toContain("created true");
  expect(site.read("a")).toBe("kept.txt!");
  const created = (await site.resources()).find(({ urn }) => urn.endsWith("::a"));
  expect(created.dependencies).toEqual([expect.stringMatching(/::kept$/)]);
  site.write({ "index.ts": program([]) });
  expect((await site.must("up", "--yes", "--skip-preview")).output).toContain("deleted a");
});

test.each([
  ["a hook", `new purlin.ResourceHook("h", () => {});`],
  ["a transform", `purlin.runtime.registerResourceTransform(() => undefined);`],
  [
    "a dynamic provider",
    `new (class extends purlin.dynamic.Resource {})({ create: async () => ({ id: "d" }) }, "d", {});`,
  ],
])("a program with %s that sets a failing exit code deletes nothing", async (_name, staying) => {
  const program = (rest: string) => `${PRELUDE}\n${staying}\n${rest}`;
  const site = project({
    "Pulumi.yaml": UNCHECKED,
    "index.ts": program(`new File("a", { path: "a", content: "a" });`),
  });
  await site.must("stack", "init", "dev");
  await site.must("up", "--yes", "--skip-preview");
  site.write({ "index.ts": program("process.exitCode = 1;") });
  expect((await site.run("up", "--yes", "--skip-preview")).code).not.toBe(0);
  expect(site.read("a")).toBe("a");
});

describe("examples", () => {
  const tsx = createRequire(join(repoRoot, "package.json")).resolve("tsx/cjs");

  test.each([
    ["component", "site.test.ts"],
    ["policy-pack", "policies.test.ts"],
  ])("the unit tests of %s pass under node:test", async (example, file) => {
    const { dir, env } = project();
    cpSync(join(repoRoot, "examples", example), dir, { recursive: true });
    const { stdout } = await must([process.execPath, "--require", tsx, "--test-reporter=tap", file], { cwd: dir, env });
    expect(stdout).toContain("# pass 3");
  });

  test("the component type-checks and deploys", async () => {
    const site = project();
    cpSync(join(repoRoot, "examples/component"), site.dir, { recursive: true });
    await site.must("stack", "init", "dev");
    await site.must("up", "--yes", "--skip-preview", "--config", "private=true");
    expect(site.read("out/.login")).toMatch(/^admin:.{24}\n$/);
  });
});
