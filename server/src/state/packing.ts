import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import type { State } from "./model.js";

export async function gzipJson(value: unknown): Promise<Buffer> {
  return promisify(gzip)(JSON.stringify(value), { level: 3 });
}

export async function pack({ version, features, deployment }: State): Promise<string> {
  return (await gzipJson({ version, features: features ?? undefined, deployment })).toString("base64");
}

export async function unpack(packed: string): Promise<State> {
  const json = await promisify(gunzip)(Buffer.from(packed, "base64"));
  return JSON.parse(json.toString()) as State;
}
