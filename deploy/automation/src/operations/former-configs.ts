import { ciphertextsIn, configText, mapSecrets, type ConfigMap } from "@purlin/project";
import { decryptAll } from "@purlin/state";
import type { StackSession } from "../workspace/index.js";
import type { StackInputs } from "./deploy.js";

type Values = Readonly<Record<string, string>>;

const PAGE_SIZE = 20;

/** The config of each update back to the last that succeeded. The providers in the state were set up from these. */
export async function formerConfigs({ stored }: StackSession, secrets: StackInputs["secrets"]): Promise<Values[]> {
  const crypter = await secrets.unlock();
  const configs: Values[] = [];
  for (let page = 1; ; page++) {
    const entries = await stored.history({ pageSize: PAGE_SIZE, page });
    for (const { kind, result, config } of entries) {
      if (kind !== "update" || !config) continue;
      configs.push(readableValues(config, await decryptAll([crypter], ciphertextsIn(config.values()))));
      if (result === "succeeded") return configs;
    }
    if (entries.length < PAGE_SIZE) return configs;
  }
}

/** Leaves out the values that an earlier key encrypted. */
function readableValues(config: ConfigMap, plaintexts: ReadonlyMap<string, string>): Values {
  const readable = [...config].filter(([, value]) => ciphertextsIn([value]).every((it) => plaintexts.has(it)));
  const decrypt = (ciphertext: string): string => plaintexts.get(ciphertext)!;
  return Object.fromEntries(readable.map(([key, value]) => [key, configText(mapSecrets(value, decrypt))]));
}
