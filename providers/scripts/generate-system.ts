// The SDK that `purlin/system` exports, made from the provider's schema by our own generator.
import { generateSdk } from "@purlin/codegen";
import { bindSpec, type PackageSpec } from "@purlin/schema";
import type { Generated } from "../../scripts/generate.js";
import schema from "../src/system/schema.json";

const FOLDER = "generated/system";

export function generate(): Generated {
  const sdk = generateSdk(bindSpec(schema as PackageSpec), { runtime: "purlin" });
  return { files: new Map([...sdk].map(([path, text]) => [`${FOLDER}/${path}`, text])), folders: [FOLDER] };
}
