import { join } from "node:path";
import type { Generated } from "../../../scripts/generate.js";
import { emitMessages } from "./emit-messages.js";

export async function generate(): Promise<Generated> {
  const text = await emitMessages(join(__dirname, "../proto"), "./wire/index.js");
  return { files: new Map([["base/protocol/src/messages.ts", text]]) };
}
