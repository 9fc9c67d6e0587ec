// A stack that uses Terraform providers, and the steps that every such test takes.
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { repoRoot, scratch } from "./files.js";
import { project, type ProjectOptions } from "./project.js";
import { providerBinary, type ProviderName } from "./terraform.js";

/** A closed port, so that no test can reach a public registry. */
const NO_REGISTRY = "127.0.0.1:1";

/** conda-forge lays a provider out as a mirror of Terraform's registry. This files it under `NO_REGISTRY`. */
export async function mirrorOf(name: ProviderName): Promise<string> {
  const mirror = scratch();
  symlinkSync(resolve(await providerBinary(name), "../../../../.."), join(mirror, NO_REGISTRY));
  return mirror;
}

export function exampleFiles(example: string): Record<string, string> {
  const folder = join(repoRoot, "examples", example);
  const names = readdirSync(folder).filter((name) => name === "Pulumi.yaml" || name.endsWith(".ts"));
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), "utf8")]));
}

export async function terraformStack(files: Record<string, string>, options: ProjectOptions = {}) {
  const env = { HOME: scratch(), PURLIN_TERRAFORM_REGISTRY: NO_REGISTRY, CHECKPOINT_DISABLE: "1", ...options.env };
  const stack = project({ "package.json": '{ "name": "proj" }\n', ...files }, { ...options, env });
  await stack.must("stack", "init", "dev");
  const up = (...flags: string[]) => stack.must("up", "--yes", "--skip-preview", ...flags);
  return {
    ...stack,
    up,
    add: (...args: string[]) => stack.must("package", "add", "terraform-provider", ...args),
    refresh: () => stack.must("refresh", "--yes", "--skip-preview"),
    destroy: () => stack.must("destroy", "--yes", "--skip-preview"),
    expectNoChanges: () => up("--expect-no-changes"),
    async configure(settings: Record<string, string>, secrets: Record<string, string> = {}) {
      const flags = (flag: string, values: object) => Object.entries(values).flatMap((pair) => [flag, pair.join("=")]);
      await stack.must("config", "set-all", ...flags("--plaintext", settings), ...flags("--secret", secrets));
    },
    /** Replaces text in the program. */
    edit(...changes: [from: string, to: string][]) {
      let program = stack.read("index.ts");
      for (const [from, to] of changes) {
        if (!program.includes(from)) throw new Error(`The program has no ${from}`);
        program = program.replace(from, to);
      }
      stack.write({ "index.ts": program });
    },
    /** What a preview would do to each resource that changes, by its name. */
    async planned(): Promise<Record<string, string>> {
      const { steps } = JSON.parse((await stack.must("preview", "--json")).stdout);
      const changes = steps.filter(
        ({ op, urn }) => /^(create|update|replace|delete)$/.test(op) && !urn.includes("::pulumi:"),
      );
      return Object.fromEntries(changes.map(({ op, urn }) => [urn.split("::").at(-1), op]));
    },
    /** Adopts a resource, and adds the code that is printed for it to the program. */
    async adopt(type: string, name: string, id: string) {
      await stack.must("import", type, name, id, "--yes", "--skip-preview", "--protect=false", "--out", `${name}.ts`);
      stack.write({ "index.ts": `import "./${name}";\n${stack.read("index.ts")}` });
    },
  };
}
