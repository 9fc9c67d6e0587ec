import { makeSecret, type PropertyValue } from "@purlin/protocol/values";
import type { DeploymentConfig } from "../options.js";

export function configSecrets({ values, secretKeys, secretTexts }: DeploymentConfig): PropertyValue[] {
  return (secretTexts ?? secretKeys.map((key) => values[key] ?? "")).map(makeSecret);
}
