// OpenTofu and Purlin, each deploying the same graph.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { scratch, writeFiles } from "../../../support/files.js";
import { must } from "../../../support/process.js";
import { terraformStack } from "../../../support/terraform-stack.js";
import { providerBinary, tofuCli } from "../../../support/terraform.js";
import { KINDS, REFERENCE, SIDE, type Graph, type Node } from "./graph.js";

const PROVIDERS = ["random", "local", "time", "vault"] as const;
const MOST_APPLIES = 4;

export interface Access {
  readonly address: string;
  readonly token: string;
}

export interface Outcome {
  /** The names of the resources that were created, for the first time or again. */
  readonly made: string[];
  /** By name. */
  readonly outputs: Record<string, Record<string, any>>;
}

export interface Tool {
  readonly side: string;
  readonly dir: string;
  deploy(graph: Graph, access: Access): Promise<Outcome>;
}

const snakeCase = (name: string) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

function configurationOf({ nodes, maxRetries }: Graph, { address, token }: Access): string {
  const addressOf = ({ kind }: Node, name: string) => `${KINDS[kind].type}.${name}`;
  const resource: Record<string, object> = { local_file: { server: { filename: "server", content: address } } };
  for (const { kind, name, inputs } of nodes) {
    const attributes = Object.fromEntries(Object.entries(inputs).map(([key, value]) => [snakeCase(key), value]));
    resource[KINDS[kind].type] = { ...resource[KINDS[kind].type], [name]: attributes };
  }
  const resolved = JSON.stringify(resource).replace(REFERENCE, (_, id, attribute) => {
    const source = nodes.find((node) => node.id === id)!;
    return `\${${addressOf(source, source.name)}.${snakeCase(attribute)}}`;
  });
  const sources = PROVIDERS.map((name) => [name, { source: `registry.terraform.io/hashicorp/${name}` }]);
  const renamed = nodes.filter(({ alias }) => alias);
  return JSON.stringify({
    terraform: { required_providers: Object.fromEntries(sources) },
    provider: {
      vault: { address: "${local_file.server.content}", token, skip_child_token: true, max_retries: maxRetries },
    },
    resource: JSON.parse(resolved.replaceAll(SIDE, "tofu")),
    moved: renamed.map((node) => ({ from: addressOf(node, node.alias!), to: addressOf(node, node.name) })),
  });
}

export async function openTofu(): Promise<Tool> {
  const [dir, tofu] = [scratch(), await tofuCli()];
  const binaries = await Promise.all(PROVIDERS.map((name) => providerBinary(name)));
  const mirrors = binaries.map((binary) => `-plugin-dir=${resolve(binary, "../../../../../..")}`);
  const env = { PATH: process.env.PATH, HOME: dir, CHECKPOINT_DISABLE: "1" };
  const run = (...args: string[]) => must([tofu, ...args], { cwd: dir, env });
  let initialized: Promise<unknown> | undefined;

  async function applyOnce() {
    const { stdout } = await run("apply", "-auto-approve", "-json");
    const messages = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const steps = messages.filter(({ type }) => type === "apply_complete").map(({ hook }) => hook);
    const namesOf = (wanted: string) =>
      steps.filter(({ action }) => action === wanted).map(({ resource }) => resource.resource_name);
    return { created: namesOf("create"), deleted: namesOf("delete") };
  }

  async function deploy(graph: Graph, access: Access): Promise<Outcome> {
    writeFiles(dir, { "main.tf.json": configurationOf(graph, access) });
    await (initialized ??= run("init", ...mirrors));
    const made: string[] = [];
    // A delete can take along what another resource holds, and OpenTofu mends that only in its next apply.
    for (let round = 0; round < MOST_APPLIES; round++) {
      const { created, deleted } = await applyOnce();
      made.push(...created);
      const mayHaveLost = deleted.some((name) => name.startsWith("mount") || !created.includes(name));
      if (!mayHaveLost) break;
    }
    const { resources } = JSON.parse(readFileSync(join(dir, "terraform.tfstate"), "utf8"));
    return {
      made,
      outputs: Object.fromEntries(resources.map(({ name, instances }) => [name, instances[0].attributes])),
    };
  }
  return { side: "tofu", dir, deploy };
}

function expressionOf(value: unknown): string {
  if (typeof value === "string") return `purlin.interpolate\`${value.replaceAll(SIDE, "purlin")}\``;
  if (typeof value !== "object") return JSON.stringify(value);
  const members = Object.entries(value!).map(([key, member]) => `${key}: ${expressionOf(member)}`);
  return `{ ${members.join(", ")} }`;
}

function programOf({ nodes, maxRetries }: Graph, { address, token }: Access): string {
  const declarations = nodes.map(({ id, kind, name, alias, inputs }) => {
    const { className } = KINDS[kind];
    const aliases = JSON.stringify(alias ? [{ name: alias }] : []);
    const options = `{ aliases: ${aliases}${className.startsWith("vault") ? ", provider" : ""} }`;
    return `const ${id} = new ${className}("${name}", ${expressionOf(inputs)}, ${options});`;
  });
  return `const purlin = require("purlin");
    ${PROVIDERS.map((name) => `const ${name} = require("@pulumi/${name}");`).join("\n")}
    const server = new local.File("server", { filename: "server", content: "${address}" });
    const settings = { address: server.content, token: "${token}", skipChildToken: true, maxRetries: ${maxRetries} };
    const provider = new vault.Provider("vault", settings);
    ${declarations.join("\n")}`;
}

export async function purlin(): Promise<Tool> {
  const stack = await terraformStack({});
  for (const name of PROVIDERS) {
    await stack.add(await providerBinary(name), ...(name === "vault" ? ["--only", "Mount,KvSecret,Policy"] : []));
  }
  let runs = 0;

  async function deploy(graph: Graph, access: Access): Promise<Outcome> {
    stack.write({ "index.js": programOf(graph, access) });
    const began = new Date();
    await stack.must("up", "--yes", ...(runs++ % 2 === 0 ? ["--skip-preview"] : []));
    const { stdout } = await stack.must("stack", "export", "--show-secrets");
    const reveal = (_: string, value: any) => (value?.plaintext === undefined ? value : JSON.parse(value.plaintext));
    const { resources } = JSON.parse(stdout, reveal).deployment;
    const objects = resources.filter(({ type }) => !type.startsWith("pulumi:"));
    const nameOf = ({ urn }) => urn.split("::").at(-1);
    return {
      made: objects.filter(({ created }) => new Date(created) >= began).map(nameOf),
      outputs: Object.fromEntries(objects.map((resource) => [nameOf(resource), resource.outputs])),
    };
  }
  return { side: "purlin", dir: stack.dir, deploy };
}
