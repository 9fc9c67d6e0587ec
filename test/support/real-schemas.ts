// Public providers' schemas, which no registry has, and Pulumi's generators to run on them.
import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { SHARED } from "../bench/measure.js";
import { scratch, writeFiles } from "./files.js";
import { cleanEnv } from "./project.js";

export function schemaFile(content: string | Buffer): string {
  const folder = scratch();
  writeFiles(folder, { "schema.json": content });
  return join(folder, "schema.json");
}

export function realSchemaText(name: string): string {
  return gunzipSync(readFileSync(join(SHARED!, `schemas/real/${name}.json.gz`))).toString();
}

/** Today's Pulumi refuses a module under `index`, where an old `aws-native` has one type. */
export function schemaTextForBoth(name: string): string {
  return realSchemaText(name).replaceAll(/aws-native:index\/region:/gi, "aws-native:index:");
}

/** For the Pulumi CLI in the folder `bin`, so that it stays on this machine. */
export function peerEnv(bin: string): NodeJS.ProcessEnv {
  return {
    ...cleanEnv(),
    PATH: bin + delimiter + process.env.PATH,
    PULUMI_HOME: scratch(),
    PULUMI_BACKEND_URL: `file://${scratch()}`,
    PULUMI_SKIP_UPDATE_CHECK: "true",
    PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: "true",
    PULUMI_DISABLE_REGISTRY_RESOLVE: "true",
  };
}
