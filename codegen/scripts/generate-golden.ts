// The golden SDKs. Each folder of golden/ has a schema.yaml, perhaps a flags.json, and a folder for each target.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { bindSchema, InvalidSchemaError, readSchema, type PackageModel } from "@purlin/schema";
import type { Generated } from "../../scripts/generate.js";
import { selectModules, TARGETS, type NodeOptions } from "../src/index.js";

/** The flags of `gen-sdk`. */
interface Flags extends NodeOptions {
  readonly only?: readonly string[];
  /** Names of other goldens. */
  readonly references?: readonly string[];
}

const GOLDEN = join(__dirname, "../golden");

export const goldenNames: readonly string[] = readdirSync(GOLDEN);

function flagsOf(name: string): Flags {
  const path = join(GOLDEN, name, "flags.json");
  return existsSync(path) ? (JSON.parse(readFileSync(path, "utf8")) as Flags) : {};
}

export async function goldenModel(name: string): Promise<PackageModel> {
  const path = join(GOLDEN, name, "schema.yaml");
  const { references = [] } = flagsOf(name);
  const document = await readSchema(readFileSync(path), path);
  const { model, diagnostics } = bindSchema(document, { references: await Promise.all(references.map(goldenModel)) });
  if (!model) throw new InvalidSchemaError(diagnostics);
  return model;
}

export async function generate(): Promise<Generated> {
  const files = new Map<string, string>();
  const folders: string[] = [];
  for (const name of goldenNames) {
    const whole = await goldenModel(name);
    const flags = flagsOf(name);
    const model = flags.only ? selectModules(whole, flags.only, (await TARGETS.nodejs()).names(whole)) : whole;
    for (const [language, load] of Object.entries(TARGETS)) {
      const target = await load();
      const folder = `codegen/golden/${name}/${language}`;
      folders.push(folder);
      for (const [path, text] of target.generate(model, flags)) files.set(`${folder}/${path}`, text);
    }
  }
  return { files, folders };
}
