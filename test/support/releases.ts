// Authors who publish to a loopback registry, and users who install from it.
import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { linkPackage, repoRoot, scratch, writeFiles } from "./files.js";
import { npmPrefix, pulumiCli } from "./peers.js";
import { must } from "./process.js";
import { cleanEnv, project, publishedSdk } from "./project.js";
import { shopProvider, shopSchema } from "./shop-provider.js";

export const FOR_PULUMI = ["--runtime", "@pulumi/pulumi"];
export const HERE = `${process.platform}-${process.arch}`;
export const json = (value: object) => JSON.stringify(value);

/** A provider that reads a data file from a module below its entry. */
export const flagsProvider = (manifest = {}) => ({
  "package.json": json({ name: "@acme/flags", version: "1.0.0", author: "Acme", files: ["data"], ...manifest }),
  "README.md": "Flags, by Acme.\n",
  "CHANGELOG.md": "The first release.\n",
  "data/prefix.txt": "flag-",
  "lib/prefix.ts": `import { readFileSync } from "node:fs";
    import { join } from "node:path";
    export const prefix = readFileSync(join(__dirname, "../data/prefix.txt"), "utf8");`,
  "index.ts": `import { defineProvider, type ResourceDefinition } from "purlin/provider";
    import { prefix } from "./lib/prefix";
    const Flag: ResourceDefinition<{ key: string }> = { create: async ({ inputs }) => ({ id: prefix + inputs.key, outputs: {} }) };
    export default defineProvider({ resources: { Flag } });`,
});

/** A component that hands out a resource of that provider, and one of `purlin/system`. */
export const siteComponent = (manifest = {}) => ({
  "package.json": json({
    name: "@acme/site",
    version: "1.0.0",
    dependencies: { "@acme/flags": "^1.0.0" },
    ...manifest,
  }),
  "index.ts": `import * as pulumi from "purlin";
    import * as system from "purlin/system";
    import { Flag } from "@acme/flags";
    export class Site extends pulumi.ComponentResource {
      readonly flag: Flag;
      readonly page: system.File;
      constructor(name: string, args: { key: pulumi.Input<string> }, options?: pulumi.ComponentResourceOptions) {
        super("site:index:Site", name, args, options);
        this.flag = new Flag(name, { key: args.key }, { parent: this });
        this.page = new system.File(name, { path: "page.txt", content: this.flag.id }, { parent: this });
        this.registerOutputs({});
      }
    }`,
});

/** A schema with an executable for this platform and for one other. */
export function shopBinaries() {
  const binary = readFileSync(shopProvider().binary, "utf8").replace(
    "purlin/provider",
    `${repoRoot}/dist/entries/src/provider.js`,
  );
  return {
    "schema.json": json(shopSchema()),
    [`dist/${HERE}/pulumi-resource-shop`]: binary,
    "dist/shop_windows_arm64/pulumi-resource-shop.exe": binary,
  };
}

/** It imports neither the provider nor `purlin/system`. */
export const SITE_PROGRAM = `const site = new (require("@acme/site").Site)("web", { key: "launch" });
  exports.key = site.flag.key;
  exports.page = site.page.content;
  exports.size = new (require("@acme/shop").Shelf)("a").size;`;
export const SITE_OUTPUTS = { key: "launch", page: "flag-launch", size: 3 };

/** The registry has neither SDK, so the installer gets empty ones, and the real ones are linked afterwards. */
async function install(dir: string, env: NodeJS.ProcessEnv, installer: "npm" | "pnpm", specs: string[]) {
  const manifest = JSON.parse(readFileSync(join(dir, "package.json"), "utf8"));
  const standIn = scratch();
  writeFiles(standIn, { "package.json": json({ name: "@pulumi/pulumi", version: "3.999.0" }) });
  const sdk = { "@pulumi/pulumi": installer === "npm" ? `file:${standIn}` : `link:${publishedSdk}` };
  writeFiles(dir, { "package.json": json({ ...manifest, devDependencies: sdk, pnpm: { overrides: sdk } }) });
  for (const name of ["purlin", "@pulumi/pulumi"]) rmSync(join(dir, "node_modules", name), { force: true });
  const pnpm = async () => [process.execPath, join(await npmPrefix("pnpm@10"), "node_modules/pnpm/bin/pnpm.cjs")];
  // pnpm refuses a project that it linked from another store.
  const store = `--store-dir=${join(dir, "../pnpm-store")}`;
  const command = installer === "npm" ? ["npm", "install"] : [...(await pnpm()), "add", store];
  await must([...command, "--ignore-scripts", ...specs], { cwd: dir, env });
  writeFiles(dir, {
    "package.json": json({ ...JSON.parse(readFileSync(join(dir, "package.json"), "utf8")), pnpm: undefined }),
  });
  linkPackage(dir, "@pulumi/pulumi", publishedSdk);
}

export function author(registry, files, env = {}) {
  const app = project(files, { env: { ...registry.env(cleanEnv()), ...env } });
  rmSync(join(app.dir, "Pulumi.yaml"));
  return {
    ...app,
    async install(...specs: string[]) {
      await install(app.dir, app.env, "npm", specs);
      linkPackage(app.dir, "purlin", repoRoot);
    },
  };
}

/** The packaged Pulumi CLI has no host for Node.js, so ours runs the program on the published SDK there. */
async function pulumiSetup() {
  const cli = await pulumiCli();
  if (process.env.PULUMI_PEER_BIN) return { cli, runtime: "nodejs", bin: dirname(cli) };
  const bin = scratch();
  symlinkSync(join(repoRoot, "dist/entries/src/bin/language-plugin.js"), join(bin, "pulumi-language-purlin"));
  return { cli, runtime: "purlin", bin };
}

/** A new project. Under Purlin it has Purlin installed, and under the Pulumi CLI only the published SDK. */
export async function user(registry, installer: "npm" | "pnpm", engine: "purlin" | "pulumi", program: string) {
  const pulumi = engine === "pulumi" ? await pulumiSetup() : undefined;
  const files = {
    "package.json": "{}",
    "index.js": program,
    "Pulumi.yaml": `name: proj\nruntime: ${pulumi?.runtime ?? "nodejs"}\n`,
  };
  const env = { ...registry.env(cleanEnv()), PULUMI_DISABLE_REGISTRY_RESOLVE: "true" };
  const app = project(files, { env, command: pulumi && [pulumi.cli] });
  if (pulumi) app.env.PATH = [join(app.dir, "node_modules/.bin"), pulumi.bin, app.env.PATH].join(delimiter);
  await app.must("stack", "init", "dev");
  return {
    ...app,
    up: (...flags: string[]) => app.run("up", "--yes", "--skip-preview", ...flags),
    async install(...specs: string[]) {
      await install(app.dir, app.env, installer, specs);
      if (!pulumi) linkPackage(app.dir, "purlin", repoRoot);
    },
  };
}

/** What the registry says of a package, or nothing if it has none of that name. */
export async function packument(registry, name: string) {
  const response = await fetch(registry.url + encodeURIComponent(name));
  return response.ok ? ((await response.json()) as any) : undefined;
}

/** Publishes the provider, the component that uses it, and the binary provider. */
export async function publishAll(registry, flags: string[]) {
  const flagsAuthor = author(registry, flagsProvider());
  await flagsAuthor.must("package", "publish", ".", ...flags);
  const site = author(registry, siteComponent());
  await site.install("@acme/flags");
  await site.must("package", "publish", ".", ...flags);
  await author(registry, shopBinaries()).must("package", "publish", "schema.json", "--binaries", "dist", ...flags);
  return { flags: flagsAuthor, site };
}
