// The rows that every language's generator has.
import { statSync } from "node:fs";
import { join } from "node:path";
import { scratch, writeFiles } from "../../support/files.js";
import { must } from "../../support/process.js";
import { cleanEnv, purlinCommand } from "../../support/project.js";
import { schemaFile } from "../../support/real-schemas.js";
import { syntheticSchema } from "../../support/synthetic-schema.js";
import { cpuSeconds, inTurns, type Row } from "../measure.js";

export const REAL_SCHEMAS = (process.env.BENCH_SCHEMAS ?? "github,kubernetes,aws-native").split(",");

const REPORT_MEMORY = 'process.on("exit", () => console.log(process.resourceUsage().maxRSS));';

/** For Node. */
export function genSdkArgs(schema: string, language: string, out = scratch()): string[] {
  return [purlinCommand[1], "package", "gen-sdk", schema, "--language", language, "--out", out];
}

export function genSdkSeconds(schema: string, language: string): Promise<number> {
  return cpuSeconds(() => must([process.execPath, ...genSdkArgs(schema, language)], { env: cleanEnv() }));
}

export async function generationGrowth(language: string): Promise<Row> {
  const [small, large] = [2000, 20_000].map((types) => schemaFile(JSON.stringify(syntheticSchema({ types }))));
  const times = await inTurns(
    Number(process.env.BENCH_ROUNDS ?? 3),
    () => genSdkSeconds(large, language),
    () => genSdkSeconds(small, language),
  );
  return {
    work: `CPU for 20,000 types in ${language}`,
    peer: "2,000 types",
    unit: "s",
    ...times,
    target: { atMost: 12 },
  };
}

export async function generationMemory(language: string): Promise<Row> {
  const file = schemaFile(JSON.stringify(syntheticSchema({ types: 72_000, modules: 200 })));
  const dir = scratch();
  writeFiles(dir, { "report.js": REPORT_MEMORY });
  const command = [process.execPath, "-r", join(dir, "report.js"), ...genSdkArgs(file, language)];
  const { stdout } = await must(command, { env: cleanEnv() });
  const work = `Peak memory for a ${Math.round(statSync(file).size / 1e6)} MB schema in ${language}`;
  const ours = Number(stdout.trim().split("\n").at(-1)) / 1024;
  return { work, peer: "the limit", unit: "MB", ours, theirs: 1024, target: { atMost: 1 } };
}
