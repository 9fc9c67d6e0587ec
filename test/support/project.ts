import { mkdirSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { ciVariable } from "../../deploy/state/src/ci.js";
import { linkPackage, repoRoot, scratch, writeFiles } from "./files.js";
import { must, run, start } from "./process.js";

export const purlinCommand = [process.execPath, join(repoRoot, "dist/entries/src/bin/purlin.js")];
export const publishedSdk = realpathSync(join(repoRoot, "test/node_modules/@pulumi/pulumi"));

export interface ProjectOptions {
  /** Added to the environment. `undefined` removes a variable. */
  env?: NodeJS.ProcessEnv;
  /** What `@pulumi/pulumi` resolves to. By default only `purlin` is installed. */
  pulumiSdk?: string;
  /** The project's folder name. */
  folder?: string;
  command?: readonly string[];
}

/** The environment without anything that could reach the user's own stacks or cloud accounts. */
export function cleanEnv(): NodeJS.ProcessEnv {
  const foreign = /^(PULUMI_|PURLIN_|AWS_|AZURE_|ARM_|GOOGLE_|VAULT_|VITEST|NODE_PATH$|FORCE_COLOR$|NO_COLOR$)/;
  // Extra certificates are of no use on loopback, and Node takes a tenth of a second to read them at each start.
  const isWanted = (name: string) => !foreign.test(name) && name !== "NODE_EXTRA_CA_CERTS";
  const isOfCi = (name: string) => ciVariable({ [name]: "true" }) !== undefined;
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => isWanted(name) && !isOfCi(name)));
}

/** A project named `proj` on the built package, with a backend and a home of its own. */
export function project(files: Record<string, string | Buffer> = {}, options: ProjectOptions = {}) {
  const base = scratch();
  const [dir, backend, home] = [options.folder ?? "project", "backend", "home"].map((name) => join(base, name));
  mkdirSync(backend);
  writeFiles(dir, { "Pulumi.yaml": "name: proj\nruntime: nodejs\n", ...files });
  linkPackage(dir, "purlin", repoRoot);
  if (options.pulumiSdk) linkPackage(dir, "@pulumi/pulumi", options.pulumiSdk);
  const env: NodeJS.ProcessEnv = {
    ...cleanEnv(),
    PULUMI_HOME: home,
    PULUMI_BACKEND_URL: `file://${backend}`,
    PULUMI_CONFIG_PASSPHRASE: "test",
    PULUMI_SKIP_UPDATE_CHECK: "true",
    PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: "true",
    AWS_EC2_METADATA_DISABLED: "true",
    ...options.env,
  };
  const command = options.command ?? purlinCommand;
  const succeed = (...args: string[]) => must([...command, ...args], { cwd: dir, env });
  return {
    dir,
    backend,
    home,
    env,
    write: (more: Record<string, string | Buffer>) => writeFiles(dir, more),
    read: (name: string) => readFileSync(join(dir, name), "utf8"),
    run: (...args: string[]) => run([...command, ...args], { cwd: dir, env }),
    start: (...args: string[]) => start([...command, ...args], { cwd: dir, env }),
    must: succeed,
    /** The resources of the selected stack, as `stack export` gives them. */
    resources: async () => JSON.parse((await succeed("stack", "export")).stdout).deployment.resources ?? [],
    outputs: async () => JSON.parse((await succeed("stack", "output", "--json", "--show-secrets")).stdout),
  };
}

export type TestProject = ReturnType<typeof project>;
