import { mkdirSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { linkPackage, repoRoot, scratch } from "../../support/files.js";
import { pulumiCli } from "../../support/peers.js";
import { must } from "../../support/process.js";
import { project } from "../../support/project.js";

const release = (version, body) => ({
  "provider/package.json": JSON.stringify({ name: "depot", version }),
  "provider/index.ts": `import * as pulumi from "purlin";
    import { defineProvider, type ResourceDefinition } from "purlin/provider";
    const Label: ResourceDefinition<{ text: string }> = { create: () => ({ id: "label", outputs: {} }) };
    ${body}`,
});

const component = (name, field, formerly = (_old) => "") => `
  ${formerly("Rack")}
  class ${name} extends pulumi.ComponentResource {
    ${formerly("depth")}
    readonly ${field}: pulumi.Output<number>;
    constructor(name: string, args: { ${formerly("depth")} ${field}: pulumi.Input<number> }, options?: pulumi.ComponentResourceOptions) {
      super("depot:index:${name}", name, {}, options);
      new pulumi.ComponentResource("depot:part:Board", \`\${name}-board\`, {}, { parent: this });
      this.${field} = pulumi.output(args.${field});
    }
    twice() { return { total: this.${field}.apply((value) => value * 2) }; }
  }`;

const FIRST = release(
  "1.0.0",
  `interface Rule { range: string }
  const Box: ResourceDefinition<{ name: string; rules: Rule[] }, { link: string; size: string }> = {
    create: () => ({ id: "box", outputs: { link: "at-1", size: "2k" } }),
  };
  ${component("Rack", "depth")}
  export default defineProvider({ resources: { Box, Label }, components: { Rack } });`,
);

const renamed = (version, size, more = "") =>
  release(
    version,
    `interface Rule { /** @renamedFrom range */ cidr: string }
    interface Inputs { /** @renamedFrom name */ title: string; rules: Rule[] }
    interface Outputs { /** @renamedFrom link */ url: string; size: ${size} }
    /** @renamedFrom Box */
    const Crate: ResourceDefinition<Inputs, Outputs> = {
      create: () => { throw new Error("It was made again."); },
      ${more}
    };
    ${component("Shelf", "reach", (old) => `/** @renamedFrom ${old} */`)}
    export default defineProvider({ resources: { Crate, Label }, components: { Shelf } });`,
  );

const program = ([type, name, range, link, holder, depth]: string[]) => ({
  "index.ts": `import * as pulumi from "purlin";
    import * as depot from "depot";
    const box = new depot.${type}("it", { ${name}: "a", rules: [{ ${range}: "x" }] });
    const text = pulumi.interpolate\`\${box.${name}} \${box.${link}} \${box.rules[0].${range}}\`;
    const rack = new depot.${holder}("rack", { ${depth}: 3 });
    new depot.Label("rack-label", { text: pulumi.interpolate\`\${rack.${depth}} \${rack.twice().total}\` });
    export const label = new depot.Label("label", { text }).text;
    export const size = box.size;`,
});

test("renames are no change under either engine, and an upgrade of the state replaces nothing", async () => {
  const bin = join(scratch(), "bin");
  const files = {
    "Pulumi.yaml": "name: proj\nruntime: purlin\n",
    ...program(["Box", "name", "range", "link", "Rack", "depth"]),
  };
  const app = project(files, { env: { PATH: bin + delimiter + process.env.PATH } });
  const cli = await pulumiCli();
  const pulumi = (...args) =>
    must([cli, ...args, "--stack", "dev", "--non-interactive"], { cwd: app.dir, env: app.env });
  async function install(provider) {
    app.write(provider);
    await app.must("package", "gen-sdk", "./provider", "--out", "node_modules/.depot");
  }
  async function expectNoChanges() {
    const previews = [pulumi("preview", "--json"), app.must("preview", "--json")];
    for (const { stdout } of await Promise.all(previews)) {
      const changes = JSON.parse(stdout).steps.filter(({ op, urn }) => op !== "same" && !urn.includes("::pulumi:"));
      expect(changes).toEqual([]);
    }
  }
  await install(FIRST);
  const installed = join(app.dir, "node_modules/.depot/nodejs");
  linkPackage(app.dir, "depot", installed);
  mkdirSync(bin);
  symlinkSync(join(repoRoot, "dist/entries/src/bin/language-plugin.js"), join(bin, "pulumi-language-purlin"));
  symlinkSync(join(installed, "_provider/plugin.cjs"), join(bin, "pulumi-resource-depot"));
  await app.must("stack", "init", "dev");
  await app.must("up", "--yes", "--skip-preview");

  await install(renamed("1.1.0", "string"));
  await expectNoChanges();
  app.write(program(["Crate", "title", "cidr", "url", "Shelf", "reach"]));
  await expectNoChanges();

  const upgrades = "upgrades: [{ outputs: (saved) => ({ ...saved, size: parseInt(saved.size) * 1000 }) }],";
  await install(renamed("2.0.0", "number", upgrades));
  const steps = JSON.parse((await pulumi("preview", "--json")).stdout).steps;
  expect(steps.filter(({ op, urn }) => op !== "same" && !urn.includes("::pulumi:"))).toMatchObject([{ op: "update" }]);
  expect((await app.must("up", "--yes", "--skip-preview")).stdout).not.toMatch(/updated|replaced/);
  expect(await app.outputs()).toEqual({ label: "a at-1 x", size: 2000 });
});
