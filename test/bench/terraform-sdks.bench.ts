// The whole SDKs of the three largest providers. Only their schemas are read: none is configured.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { linkPackage, removeScratch, repoRoot } from "../support/files.js";
import { compile } from "../support/generated.js";
import { must } from "../support/process.js";
import { terraformStack } from "../support/terraform-stack.js";
import { providerBinary, PROVIDER_VERSIONS } from "../support/terraform.js";
import { cpuSeconds, type Benchmark, type Row } from "./measure.js";

function megabytesOfEachFile(folder: string): number[] {
  const entries = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) =>
    statSync(join(folder, name)),
  );
  return entries.filter((entry) => entry.isFile()).map(({ size }) => size / 1e6);
}

/** Checks every declaration that the file reaches, with TypeScript 7 and `--strict`. */
async function mustCompile(folder: string, file: string): Promise<void> {
  const errors = await compile(folder, [file]);
  if (errors !== "") throw new Error(errors.slice(0, 2000));
}

async function measure(name: "aws" | "google" | "azurerm"): Promise<Row[]> {
  const provider = await providerBinary(name);
  const stack = await terraformStack({ "index.ts": `export * as sdk from "@pulumi/${name}";\n`, "empty.ts": "" });
  linkPackage(stack.dir, "@types/node", join(repoRoot, "node_modules/@types/node"));
  const generate = {
    ours: await cpuSeconds(() => stack.add(provider)),
    theirs: await cpuSeconds(() => stack.add(provider)),
  };
  const check = {
    ours: await cpuSeconds(() => mustCompile(stack.dir, "index.ts")),
    theirs: await cpuSeconds(() => mustCompile(stack.dir, "empty.ts")),
  };
  const loadAll = `for (const member of Object.values(require("@pulumi/${name}"))) if (!member) process.exit(1);`;
  await must([process.execPath, "-e", loadAll], { cwd: stack.dir, env: stack.env });
  const files = megabytesOfEachFile(join(stack.dir, "sdks", name));
  const size = { ours: files.reduce((sum, each) => sum + each), theirs: statSync(provider).size / 1e6 };
  const sdk = `${name} ${PROVIDER_VERSIONS[name]}`;
  return [
    { work: `CPU to add all of ${sdk}`, unit: "s", peer: "again, with its schema cached", ...generate },
    { work: `CPU to compile all of ${sdk}`, unit: "s", peer: "an empty file", ...check },
    { work: `size of ${sdk}, in ${files.length} files`, unit: "MB", peer: "the provider", ...size },
  ];
}

export const benchmark: Benchmark = async () => {
  const rows: Row[] = [];
  for (const name of ["aws", "google", "azurerm"] as const) {
    rows.push(...(await measure(name)));
    // Each cache holds a copy of its provider, of up to 1.3 GB.
    removeScratch();
  }
  return rows;
};
