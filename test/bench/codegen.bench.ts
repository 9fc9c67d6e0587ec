// Generation against a floor and against itself, which needs no peer.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { scratch, writeFiles } from "../support/files.js";
import { sdkProject } from "../support/generated.js";
import { must } from "../support/process.js";
import { cleanEnv, purlinCommand } from "../support/project.js";
import { syntheticSchema } from "../support/synthetic-schema.js";
import { inTurns, seconds, SHARED, type Benchmark, type Row } from "./measure.js";

const env = cleanEnv();

const FLOOR = `
const fs = require("node:fs");
const path = require("node:path");
const [schema, index, bundle, out] = process.argv.slice(2);
JSON.parse(fs.readFileSync(schema, "utf8"));
const bytes = fs.readFileSync(bundle);
const files = JSON.parse(fs.readFileSync(index, "utf8"));
for (const folder of new Set(files.map(([name]) => path.dirname(name)))) {
  fs.mkdirSync(path.join(out, folder), { recursive: true });
}
let offset = 0;
for (const [name, size] of files) fs.writeFileSync(path.join(out, name), bytes.subarray(offset, (offset += size)));
`;

const REPORT_MEMORY = 'process.on("exit", () => console.log(process.resourceUsage().maxRSS));';

function schemaFile(content: string | Buffer): string {
  const folder = scratch();
  writeFiles(folder, { "schema.json": content });
  return join(folder, "schema.json");
}

function largestSchema(): { name: string; file: string } {
  if (!SHARED)
    return { name: "2,000 synthetic types", file: schemaFile(JSON.stringify(syntheticSchema({ types: 2000 }))) };
  const folder = join(SHARED, "schemas/real");
  const names = readdirSync(folder).filter((name) => name.endsWith(".gz"));
  const schemas = names.map((name) => ({ name, bytes: gunzipSync(readFileSync(join(folder, name))) }));
  const [{ name, bytes }] = schemas.sort((a, b) => b.bytes.length - a.bytes.length);
  return { name: name.replace(".json.gz", ""), file: schemaFile(bytes) };
}

function genSdkArgs(schema: string, out = scratch()): string[] {
  return [purlinCommand[1], "package", "gen-sdk", schema, "--out", out];
}

const timeOf = (args: string[]) => seconds(() => must([process.execPath, ...args], { env }));

async function againstFloor(): Promise<Row> {
  const { name, file } = largestSchema();
  const dir = sdkProject();
  await must([process.execPath, ...genSdkArgs(file, dir)], { env });
  const sdk = join(dir, "nodejs");
  await must([process.execPath, "-e", "Object.values(require(process.argv[1]))", sdk], { env });
  const paths = readdirSync(sdk, { recursive: true, encoding: "utf8" }).filter((path) =>
    statSync(join(sdk, path)).isFile(),
  );
  const contents = paths.map((path) => readFileSync(join(sdk, path)));
  const index = JSON.stringify(paths.map((path, position) => [path, contents[position].length]));
  writeFiles(dir, { "floor.js": FLOOR, index, bundle: Buffer.concat(contents) });
  const floor = () => timeOf([join(dir, "floor.js"), file, join(dir, "index"), join(dir, "bundle"), scratch()]);
  const times = await inTurns(5, () => timeOf(genSdkArgs(file)), floor);
  const peer = "parsing it and writing the same files";
  return { work: `gen-sdk for ${name}`, peer, unit: "s", ...times, target: { atMost: 5 } };
}

async function growth(): Promise<Row> {
  const [small, large] = [2000, 20_000].map((types) => schemaFile(JSON.stringify(syntheticSchema({ types }))));
  const times = await inTurns(
    3,
    () => timeOf(genSdkArgs(large)),
    () => timeOf(genSdkArgs(small)),
  );
  return { work: "gen-sdk for 20,000 types", peer: "2,000 types", unit: "s", ...times, target: { atMost: 12 } };
}

async function memory(): Promise<Row> {
  const file = schemaFile(JSON.stringify(syntheticSchema({ types: 72_000, modules: 200 })));
  const dir = scratch();
  writeFiles(dir, { "report.js": REPORT_MEMORY });
  const { stdout } = await must([process.execPath, "-r", join(dir, "report.js"), ...genSdkArgs(file)], { env });
  const work = `Peak memory of gen-sdk for a ${Math.round(statSync(file).size / 1e6)} MB schema`;
  const ours = Number(stdout.trim().split("\n").at(-1)) / 1024;
  return { work, peer: "the limit", unit: "MB", ours, theirs: 1024, target: { atMost: 1 } };
}

export const benchmark: Benchmark = async () => [await againstFloor(), await growth(), await memory()];
