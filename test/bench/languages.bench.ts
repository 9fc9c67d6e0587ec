// Generating Python and Go. The rows beside Pulumi need its language hosts in PULUMI_PEER_BIN.
import { join } from "node:path";
import { scratch } from "../support/files.js";
import { must } from "../support/process.js";
import { peerEnv, schemaFile, schemaTextForBoth } from "../support/real-schemas.js";
import { cpuSeconds, inTurns, SHARED, type Benchmark, type Row } from "./measure.js";
import { generationGrowth, generationMemory, genSdkSeconds, REAL_SCHEMAS } from "./support/generators.js";

const LANGUAGES = (process.env.BENCH_LANGUAGES ?? "python,go").split(",");

async function besidePulumi(bin: string, name: string, language: string): Promise<Row> {
  const schema = schemaFile(schemaTextForBoth(name));
  const args = ["package", "gen-sdk", schema, "--language", language, "--out"];
  const spent = await inTurns(
    Number(process.env.BENCH_ROUNDS ?? 3),
    () => genSdkSeconds(schema, language),
    () => cpuSeconds(() => must([join(bin, "pulumi"), ...args, scratch()], { cwd: scratch(), env: peerEnv(bin) })),
  );
  return { work: `CPU for ${name} in ${language}`, peer: "Pulumi", unit: "s", ...spent, target: { faster: 5 } };
}

export const benchmark: Benchmark = async () => {
  const bin = process.env.PULUMI_PEER_BIN;
  const rows: Row[] = [];
  for (const language of LANGUAGES) {
    for (const name of bin && SHARED ? REAL_SCHEMAS : []) rows.push(await besidePulumi(bin!, name, language));
    rows.push(await generationGrowth(language), await generationMemory(language));
  }
  return rows;
};
