// A state that OpenTofu has built, and a stack that can take it over.
import { readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { scratch, writeFiles } from "./files.js";
import { must } from "./process.js";
import { mirrorOf, terraformStack } from "./terraform-stack.js";
import { providerBinary, tofuCli, type ProviderName } from "./terraform.js";

/** For each module: conda-forge files the providers under Terraform's registry, which is not OpenTofu's default. */
export function requiredProviders(...names: ProviderName[]): string {
  const lines = names.map((name) => `${name} = { source = "registry.terraform.io/hashicorp/${name}" }`);
  return `terraform {\n required_providers {\n${lines.join("\n")}\n}\n}\n`;
}

export async function tofuState(providers: ProviderName[], files: Record<string, string>) {
  const [dir, tofu] = [scratch(), await tofuCli()];
  const binaries = await Promise.all(providers.map((name) => providerBinary(name)));
  const env = { PATH: process.env.PATH, HOME: scratch(), CHECKPOINT_DISABLE: "1", AWS_EC2_METADATA_DISABLED: "true" };
  const run = (...args: string[]) => must([tofu, ...args], { cwd: dir, env });
  writeFiles(dir, files);
  await run("init", ...binaries.map((binary) => `-plugin-dir=${resolve(binary, "../../../../../..")}`));
  await run("apply", "-auto-approve");
  const file = join(dir, "terraform.tfstate");
  return { dir, file, run, text: readFileSync(file, "utf8") };
}

export async function stackWithMirrors(providers: ProviderName[], files: Record<string, string> = {}) {
  const mirrors = await Promise.all(providers.map(mirrorOf));
  return terraformStack(files, { env: { PURLIN_TERRAFORM_MIRROR: mirrors.join(delimiter) } });
}
