// States, config and history entries as the service's API carries them.
import { serviceProvider } from "@purlin/protocol/secrets-providers";
import { isSecure, type ConfigMap, type ConfigValue } from "@purlin/protocol/stored-config";
import { stringifyExact } from "@purlin/support";
import type { HistoryEntry, UpdateRecord } from "../backend/model.js";
import { decodeDeployment, encodeDeployment, type Deployment } from "../checkpoint/deployment.js";
import { encodeEncrypted } from "../checkpoint/sealing.js";
import type { SecretsManager, SecretsProvider } from "../secrets/model.js";
import type { WireConfigValue, WireDeployment, WireRecord, WireUpdate } from "../service-api.js";
import type { ServicePlace } from "./place.js";

export function ownKey({ client, ref }: ServicePlace): SecretsProvider {
  return serviceProvider({ url: client.address, owner: ref.organization, project: ref.project!, stack: ref.name });
}

/** `secrets` takes the place of the deployment's key. It may be left out when every secret is sealed. */
export function toWireDeployment(source: Deployment, secrets?: SecretsManager): Promise<WireDeployment> {
  const secretsProvider = secrets?.provider ?? source.secretsProvider;
  const deployment = { ...source, secretsProvider };
  return encodeEncrypted(secretsProvider, secrets, (writeSecret) => encodeDeployment(deployment, writeSecret));
}

export function decodeOwnState(state: WireDeployment): Deployment {
  return decodeDeployment({ ...state }, state.deployment);
}

function holdsSecret(value: unknown): boolean {
  return typeof value === "object" && value !== null && (isSecure(value) || Object.values(value).some(holdsSecret));
}

function toWireValue(value: ConfigValue): WireConfigValue {
  if (isSecure(value)) return { string: value.secure, secret: true, object: false };
  if (typeof value !== "object" || value === null) return { string: String(value ?? ""), secret: false, object: false };
  return { string: stringifyExact(value), secret: holdsSecret(value), object: true };
}

function fromWireValue({ string, secret, object }: WireConfigValue): ConfigValue {
  if (object) return JSON.parse(string) as ConfigValue;
  return secret ? { secure: string } : string;
}

export function toWireConfig(config: ConfigMap | undefined): Record<string, WireConfigValue> {
  return Object.fromEntries([...(config ?? [])].map(([key, value]) => [key, toWireValue(value)]));
}

export function toWireRecord(record: UpdateRecord): WireRecord {
  const { kind, result, message, environment, resourceChanges } = record;
  const startTime = Math.floor(record.startTime);
  return { kind, result, startTime, message, environment, resourceChanges, config: toWireConfig(record.config) };
}

export function fromWireUpdate(update: WireUpdate): HistoryEntry {
  const config = Object.entries(update.config ?? {}).map(([key, value]) => [key, fromWireValue(value)] as const);
  return {
    version: update.version,
    kind: update.kind,
    result: update.result as HistoryEntry["result"],
    startTime: update.startTime,
    endTime: update.endTime || update.startTime,
    message: update.message ?? "",
    environment: update.environment ?? {},
    config: new Map(config),
    resourceChanges: update.resourceChanges ?? {},
  };
}
