// Generation against a floor and against itself, which needs no peer.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { scratch, writeFiles } from "../support/files.js";
import { sdkProject } from "../support/generated.js";
import { must } from "../support/process.js";
import { cleanEnv } from "../support/project.js";
import { schemaFile } from "../support/real-schemas.js";
import { syntheticSchema } from "../support/synthetic-schema.js";
import { inTurns, seconds, SHARED, type Benchmark, type Row } from "./measure.js";
import { generationGrowth, generationMemory, genSdkArgs } from "./support/generators.js";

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

function largestSchema(): { name: string; file: string } {
  if (!SHARED)
    return { name: "2,000 synthetic types", file: schemaFile(JSON.stringify(syntheticSchema({ types: 2000 }))) };
  const folder = join(SHARED, "schemas/real");
  const names = readdirSync(folder).filter((name) => name.endsWith(".gz"));
  const schemas = names.map((name) => ({ name, bytes: gunzipSync(readFileSync(join(folder, name))) }));
  const [{ name, bytes }] = schemas.sort((a, b) => b.bytes.length - a.bytes.length);
  return { name: name.replace(".json.gz", ""), file: schemaFile(bytes) };
}

const timeOf = (args: string[]) => seconds(() => must([process.execPath, ...args], { env }));

async function againstFloor(): Promise<Row> {
  const { name, file } = largestSchema();
  const dir = sdkProject();
  await must([process.execPath, ...genSdkArgs(file, "nodejs", dir)], { env });
  const sdk = join(dir, "nodejs");
  await must([process.execPath, "-e", "Object.values(require(process.argv[1]))", sdk], { env });
  const paths = readdirSync(sdk, { recursive: true, encoding: "utf8" }).filter((path) =>
    statSync(join(sdk, path)).isFile(),
  );
  const contents = paths.map((path) => readFileSync(join(sdk, path)));
  const index = JSON.stringify(paths.map((path, position) => [path, contents[position].length]));
  writeFiles(dir, { "floor.js": FLOOR, index, bundle: Buffer.concat(contents) });
  const floor = () => timeOf([join(dir, "floor.js"), file, join(dir, "index"), join(dir, "bundle"), scratch()]);
  const times = await inTurns(5, () => timeOf(genSdkArgs(file, "nodejs")), floor);
  const peer = "parsing it and writing the same files";
  return { work: `gen-sdk for ${name}`, peer, unit: "s", ...times, target: { atMost: 5 } };
}

export const benchmark: Benchmark = async () => [
  await againstFloor(),
  await generationGrowth("nodejs"),
  await generationMemory("nodejs"),
];
