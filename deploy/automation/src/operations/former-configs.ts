import { configText, mapSecrets, type ConfigMap } from "@purlin/project";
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
      configs.push(readableValues(config, (ciphertext) => crypter.decrypt(ciphertext)));
      if (result === "succeeded") return configs;
    }
    if (entries.length < PAGE_SIZE) return configs;
  }
}

function readableValues(config: ConfigMap, decrypt: (ciphertext: string) => string): Values {
  const entries = [...config].flatMap(([key, value]) => {
    try {
      return [[key, configText(mapSecrets(value, decrypt))] as const];
    } catch {
      // An earlier key encrypted it.
      return [];
    }
  });
  return Object.fromEntries(entries);
}
