// The SDK that `purlin/system` exports, made from the provider's schema by our own generator.
import { TARGETS } from "@purlin/codegen";
import { bindSpec, type PackageSpec } from "@purlin/schema";
import type { Generated } from "../../scripts/generate.js";
import schema from "../src/system/schema.json";

const FOLDER = "generated/system";

export async function generate(): Promise<Generated> {
  const target = await TARGETS.nodejs();
  const files = target.generate(bindSpec(schema as PackageSpec), { runtime: "purlin", embedded: true });
  return { files: new Map([...files].map(([path, text]) => [`${FOLDER}/${path}`, text])), folders: [FOLDER] };
}
