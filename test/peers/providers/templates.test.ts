import { existsSync, readFileSync, rmSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { linkPackage, repoRoot, scratch, writeFiles } from "../../support/files.js";
import { pulumiCli } from "../../support/peers.js";
import { must } from "../../support/process.js";
import { cleanEnv, project, purlinCommand } from "../../support/project.js";
import { startRegistry } from "../../support/registry.js";
import { terraformStack } from "../../support/terraform-stack.js";
import { startProviderRegistry } from "../../support/terraform.js";

async function made(template, name, env, base = scratch()) {
  const cwd = join(base, template);
  await must([...purlinCommand, "new", template, "--dir", cwd, "--name", name], { cwd: base, env });
  const read = (file) => readFileSync(join(cwd, file), "utf8");
  return { cwd, read, purlin: (...args) => must([...purlinCommand, ...args], { cwd, env }) };
}

test.each(["program", "component", "provider"])(
  "the %s template passes its own test, under a scoped name",
  async (template) => {
    const { env } = project();
    const { cwd, read } = await made(template, "@acme/things", env);
    const PATH = join(repoRoot, "node_modules/.bin") + delimiter + env.PATH;
    await must(["sh", "-c", JSON.parse(read("package.json")).scripts.test], { cwd, env: { ...env, PATH } });
    if (template === "program") return expect(read("Pulumi.yaml")).toMatch(/^name: things\n/);
    expect(read("README.md")).toContain("npm install @acme/things");
    expect(parse(read(".github/workflows/release.yml")).jobs.publish.steps.at(-1).env).toEqual({
      NODE_AUTH_TOKEN: "${{ secrets.NPM_TOKEN }}",
    });
  },
);

// The packaged release of the Pulumi CLI comes without its Node host.
test.runIf(process.env.PULUMI_PEER_BIN)("the templates run from their source under the Pulumi CLI", async () => {
  const [{ env }, base, cli] = [project(), scratch(), await pulumiCli()];
  const [site] = await Promise.all([
    made("program", "site", env, base),
    made("provider", "@acme/notes", env, base),
    made("component", "@acme/pages", env, base),
  ]);
  await site.purlin("package", "add", "../provider");
  await site.purlin("package", "add", "../component");
  writeFiles(site.cwd, {
    "index.ts": `${site.read("index.ts")}
      import { Note } from "@acme/notes";
      import { Site } from "@acme/pages";
      new Note("memo", { path: "memo.txt", text: "noted" });
      new Site("web", { folder: "public", text: "welcome" });`,
  });
  const PATH = [join(site.cwd, "node_modules/.bin"), dirname(cli), env.PATH].join(delimiter);
  const local = { ...env, PATH, PULUMI_DISABLE_REGISTRY_RESOLVE: "true" };
  await must([cli, "up", "--yes", "--skip-preview", "--stack", "dev"], { cwd: site.cwd, env: local });
  expect(["dev.txt", "memo.txt", "public/index.txt"].map(site.read)).toEqual(["Hello from site\n", "noted", "welcome"]);
});

const PETS = `import * as pulumi from "purlin";
import { defineProvider } from "purlin/provider";
import * as random from "@terraform/random";

export class Kennel extends pulumi.ComponentResource {
  readonly pet: pulumi.Output<string>;

  constructor(name: string, args: { words: pulumi.Input<number> }, options?: pulumi.ComponentResourceOptions) {
    super("pets:index:Kennel", name, args, options);
    this.pet = new random.Pet(name, { length: args.words }, { parent: this }).id;
  }
}

export default defineProvider({ components: { Kennel } });`;

test("a published component brings its Terraform provider, and is compared with its next release", async ({
  onTestFinished,
}) => {
  const [npm, providers] = await Promise.all([startRegistry(), startProviderRegistry()]);
  onTestFinished(() => npm.stop());
  onTestFinished(() => void providers.close());
  await providers.publishReal("random");
  const env = npm.env(cleanEnv());
  const authorEnv = project({}, { env }).env;
  const pets = await made("component", "@acme/pets", authorEnv);
  await pets.purlin(
    "package",
    "add",
    "terraform-provider",
    `${providers.host}/hashicorp/random`,
    "--name",
    "@terraform/random",
  );
  writeFiles(pets.cwd, { "index.ts": PETS });
  await pets.purlin("package", "publish", ".");

  const program = `exports.pet = new (require("@acme/pets").Kennel)("k", { words: 3 }).pet;`;
  const user = await terraformStack({ "index.js": program }, { env });
  // This registry has no Purlin, so it is linked, after npm has run.
  rmSync(join(user.dir, "node_modules"), { recursive: true });
  await must(["npm", "install", "@acme/pets"], { cwd: user.dir, env });
  linkPackage(user.dir, "purlin", repoRoot);
  await user.up();
  expect((await user.outputs()).pet).toMatch(/^\w+-\w+-\w+$/);

  writeFiles(pets.cwd, { "index.ts": PETS.replaceAll("words", "length") });
  const diffs = ["npm:@acme/pets@0.1.0", "@acme/pets"].map((old) => {
    return user.run("schema", "diff", old, pets.cwd, "--markdown", "--fail-on", "major");
  });
  for (const diff of await Promise.all(diffs)) {
    expect(diff).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/Breaking changes[^]*`words` .* was removed/),
    });
  }
  await pets.purlin("package", "rm", "@terraform/random");
  expect([existsSync(join(pets.cwd, "sdks")), pets.read("terraform-providers.lock.json")]).toEqual([
    false,
    expect.not.stringContaining("random"),
  ]);
});
