// The whole SDKs of the three largest providers. Only their schemas are read: none is configured.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { must } from "../support/process.js";
import { terraformStack } from "../support/terraform-stack.js";
import { providerBinary } from "../support/terraform.js";
import type { Benchmark, Row } from "./measure.js";
import { typeCheck } from "./support/type-check.js";

const TICKS_PER_SECOND = 100;

/** User and system time of the processes that `work` runs to their end, as Linux counts it. */
async function cpuSeconds(work: () => Promise<unknown>): Promise<number> {
  const ticks = () => {
    const [user, system] = readFileSync("/proc/self/stat", "utf8").split(") ")[1].split(" ").slice(13);
    return Number(user) + Number(system);
  };
  const before = ticks();
  await work();
  return (ticks() - before) / TICKS_PER_SECOND;
}

function megabytesIn(folder: string): number {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => statSync(join(folder, name)));
  return files.filter((file) => file.isFile()).reduce((sum, { size }) => sum + size, 0) / 1e6;
}

async function measure(name: "aws" | "google" | "azurerm"): Promise<Row[]> {
  const provider = await providerBinary(name);
  const stack = await terraformStack({ "index.ts": `export * as sdk from "@pulumi/${name}";\n`, "empty.ts": "" });
  const cold = await cpuSeconds(() => stack.add(provider));
  const cached = await cpuSeconds(() => stack.add(provider));
  const { stdout: schema } = await stack.must("package", "get-schema", "terraform-provider", provider);
  // Without `skipLibCheck`, every declaration of the package is checked.
  const compile = await cpuSeconds(() => typeCheck(stack.dir, "index.ts"));
  const compileNothing = await cpuSeconds(() => typeCheck(stack.dir, "empty.ts"));
  const loadAll = `for (const member of Object.values(require("@pulumi/${name}"))) if (!member) process.exit(1);`;
  await must([process.execPath, "-e", loadAll], { cwd: stack.dir, env: stack.env });
  const sizes = { ours: megabytesIn(join(stack.dir, "sdks", name)), theirs: schema.length / 1e6 };
  return [
    {
      work: `CPU to add all of ${name} again`,
      unit: "s",
      peer: "the first time, with no cache",
      ours: cached,
      theirs: cold,
    },
    { work: `CPU to compile all of ${name}`, unit: "s", peer: "an empty file", ours: compile, theirs: compileNothing },
    { work: `size of the ${name} SDK`, unit: "MB", peer: "its schema.json", ...sizes },
  ];
}

export const benchmark: Benchmark = async () => {
  const rows: Row[] = [];
  for (const name of ["aws", "google", "azurerm"] as const) rows.push(...(await measure(name)));
  return rows;
};
