// Purlin's SDK and language host under the Pulumi CLI.
import { rmSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { repoRoot, scratch } from "../../support/files.js";
import { pulumiCli } from "../../support/peers.js";
import { must } from "../../support/process.js";
import { project, purlinCommand } from "../../support/project.js";
import { takeCalls, TICKET_FILES, TICKET_SOURCE, ticketProgram } from "../../support/tickets.js";

const UP = ["up", "--yes", "--skip-preview"];

async function underPulumi(files: Record<string, string>) {
  const bin = scratch();
  const commands = join(repoRoot, "dist/langhost/src/cmd");
  symlinkSync(join(repoRoot, "dist/entries/src/bin/language-plugin.js"), join(bin, "pulumi-language-purlin"));
  symlinkSync(join(commands, "dynamic-provider.js"), join(bin, "pulumi-resource-pulumi-nodejs"));
  symlinkSync(await pulumiCli(), join(bin, "pulumi"));
  const options = { command: ["pulumi"], env: { PATH: [bin, process.env.PATH].join(delimiter) } };
  const box = project({ "Pulumi.yaml": "name: proj\nruntime: purlin\n", ...files }, options);
  await box.must("stack", "init", "dev");
  return box;
}

test("TypeScript is checked and run, and an early exit deletes nothing", async () => {
  const program = (rest: string) => ({
    "index.ts": `import * as purlin from "purlin";\n${rest}\nnew purlin.ComponentResource("a:b:C", "kept");`,
  });
  const box = await underPulumi(program("export const port: number = await Promise.resolve(80);"));
  await box.must(...UP);
  expect(await box.outputs()).toEqual({ port: 80 });
  for (const [source, message] of [
    ['const port: number = "80";', "index.ts:2:7: Type 'string'"],
    ["if (Date.now()) process.exit(0);", "exited before it had finished"],
  ]) {
    box.write(program(source));
    expect((await box.run(...UP)).output).toContain(message);
    expect(await box.resources()).toHaveLength(2);
  }
  expect((await box.must("about")).output).toContain(process.version);
});

test("dynamic providers run as ordinary code", async () => {
  const kept = 'const a = new Ticket("a", "a"); new Ticket("i", "7", { import: "T-7" });';
  const box = await underPulumi({
    ...TICKET_FILES,
    ...ticketProgram(`${kept} a.loud.apply((text) => new Ticket("b", text));`),
  });
  await box.must("config", "set", "--secret", "token", "first-token");
  await box.must(...UP);
  expect(takeCalls(box.dir)).toEqual(["create A", "create a", "read T-7"].map((call) => `v1 ${call} main first-token`));
  expect(JSON.stringify(await box.resources())).not.toMatch(/first-token|H4sI/);

  box.write({ "ticket.ts": TICKET_SOURCE.replace("v1", "v2") });
  await box.must("preview", "--expect-no-changes");
  await box.must("config", "set", "--secret", "token", "second-token");
  const urnOf = (name: string) => `urn:pulumi:dev::proj::pulumi-nodejs:dynamic:Resource::${name}`;
  await box.must("destroy", "--yes", "--skip-preview", "--target", urnOf("i"), "--target", urnOf("b"));
  expect(takeCalls(box.dir)).toEqual(["v2 delete T-7 main second-token", "v2 delete T-A main second-token"]);

  rmSync(join(box.dir, "ticket.ts"));
  box.write({ "index.ts": "export {};" });
  await box.must(...UP);
  expect(takeCalls(box.dir)).toEqual(["v1 delete T-a main second-token"]);
});

test("a component runs from its source, and gets an SDK from `package gen-sdk`", async () => {
  const box = await underPulumi({
    "Pulumi.yaml": "name: proj\nruntime: purlin\nplugins:\n  providers:\n    - { name: sign, path: ./sign }\n",
    "sign/PulumiPlugin.yaml": "runtime: purlin\n",
    "sign/package.json": '{ "name": "sign", "version": "1.0.0" }',
    "sign/index.ts": `import { ComponentResource, output, type ComponentResourceOptions, type Output } from "purlin";
      export class Sign extends ComponentResource {
        readonly text: Output<string>;
        constructor(name: string, args: { word: string }, options?: ComponentResourceOptions) {
          super("sign:index:Sign", name, args, options);
          this.text = output(args.word.toUpperCase());
        }
      }`,
    "index.js": 'exports.text = new (require("./sdk/purlin").Sign)("door", { word: "open" }).text;',
  });
  box.write({
    "sign.json": (await must([...purlinCommand, "package", "get-schema", "./sign"], { cwd: box.dir, env: box.env }))
      .stdout,
  });
  await box.must("package", "gen-sdk", "./sign.json", "--language", "purlin");
  await box.must(...UP);
  expect(await box.outputs()).toEqual({ text: "OPEN" });
});
