import { join } from "node:path";
import { emitMessages } from "../../base/protocol/scripts/emit-messages.js";
import type { Generated } from "../../scripts/generate.js";

export async function generate(): Promise<Generated> {
  const text = await emitMessages(join(__dirname, "../proto/terraform"), "@purlin/protocol/wire");
  return { files: new Map([["providers/src/terraform/plugin/messages.ts", text]]) };
}
