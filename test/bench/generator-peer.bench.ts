// CPU time from a schema to a package that loads. Pulumi's generator writes TypeScript, which `tsc` must then compile.
// It needs a Pulumi with its Node.js language host in PULUMI_PEER_BIN. BENCH_SCHEMAS lists fewer schemas.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "../support/files.js";
import { COMPILERS, sdkProject } from "../support/generated.js";
import { must, run } from "../support/process.js";
import { cleanEnv, purlinCommand } from "../support/project.js";
import { peerEnv, schemaFile, schemaTextForBoth } from "../support/real-schemas.js";
import { cpuSeconds, inTurns, SHARED, type Benchmark, type Row } from "./measure.js";
import { REAL_SCHEMAS } from "./support/generators.js";

const ROUNDS = 5;

async function peerSeconds(bin: string, schema: string): Promise<number> {
  const cwd = sdkProject();
  const env = peerEnv(bin);
  const generate = [join(bin, "pulumi"), "package", "gen-sdk", schema, "--language", "nodejs", "--out", "sdk"];
  const spent = await cpuSeconds(async () => {
    await must(generate, { cwd, env });
    // The compiler writes the package even where it reports an error, such as a missing optional dependency.
    await run([process.execPath, COMPILERS[5.9], "-p", "sdk/nodejs"], { cwd, env });
  });
  if (!existsSync(join(cwd, "sdk/nodejs/bin/index.js"))) throw new Error("The peer's package was not compiled.");
  return spent;
}

async function compare(bin: string, name: string): Promise<Row[]> {
  const schema = schemaFile(schemaTextForBoth(name));
  const spentOn = (command: string) => () =>
    cpuSeconds(() => must([...purlinCommand, "package", command, schema, "--out", scratch()], { env: cleanEnv() }));
  const docs = await inTurns(ROUNDS, spentOn("gen-docs"), spentOn("gen-sdk"));
  const sdk = { ours: docs.theirs, theirs: await peerSeconds(bin, schema) };
  return [
    { work: `CPU for a package of ${name}`, peer: "Pulumi and tsc 5.9", unit: "s", ...sdk, target: { faster: 30 } },
    { work: `CPU for the docs of ${name}`, peer: "gen-sdk", unit: "s", ...docs, target: { atMost: 2 } },
  ];
}

export const benchmark: Benchmark = async () => {
  const bin = process.env.PULUMI_PEER_BIN;
  if (!bin || !SHARED) return [];
  const rows: Row[] = [];
  for (const name of REAL_SCHEMAS) rows.push(...(await compare(bin, name)));
  return rows;
};
