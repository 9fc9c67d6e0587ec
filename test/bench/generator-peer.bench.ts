// CPU time from a schema to a package that loads. Pulumi's generator writes TypeScript, which `tsc` must then compile.
// It needs a Pulumi with its Node.js language host in PULUMI_PEER_BIN. BENCH_SCHEMAS lists fewer schemas.
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { scratch, writeFiles } from "../support/files.js";
import { COMPILERS, sdkProject } from "../support/generated.js";
import { must, run } from "../support/process.js";
import { cleanEnv, purlinCommand } from "../support/project.js";
import { cpuSeconds, inTurns, SHARED, type Benchmark, type Row } from "./measure.js";

const SCHEMAS = (process.env.BENCH_SCHEMAS ?? "github,kubernetes,aws-native").split(",");
const ROUNDS = 5;

async function peerSeconds(bin: string, schema: string): Promise<number> {
  const cwd = sdkProject();
  const env = {
    ...cleanEnv(),
    PATH: bin + delimiter + process.env.PATH,
    PULUMI_HOME: scratch(),
    PULUMI_BACKEND_URL: `file://${scratch()}`,
    PULUMI_SKIP_UPDATE_CHECK: "true",
    PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: "true",
    PULUMI_DISABLE_REGISTRY_RESOLVE: "true",
  };
  const generate = [join(bin, "pulumi"), "package", "gen-sdk", schema, "--language", "nodejs", "--out", "sdk"];
  const spent = await cpuSeconds(async () => {
    await must(generate, { cwd, env });
    // The compiler writes the package even where it reports an error, such as a missing optional dependency.
    await run([process.execPath, COMPILERS[5.9], "-p", "sdk/nodejs"], { cwd, env });
  });
  if (!existsSync(join(cwd, "sdk/nodejs/bin/index.js"))) throw new Error("The peer's package was not compiled.");
  return spent;
}

async function compare(bin: string, name: string, zipped: string): Promise<Row[]> {
  const dir = scratch();
  writeFiles(dir, { "schema.json": gunzipSync(readFileSync(zipped)) });
  const schema = join(dir, "schema.json");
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
  for (const name of SCHEMAS) rows.push(...(await compare(bin, name, join(SHARED, `schemas/real/${name}.json.gz`))));
  return rows;
};
