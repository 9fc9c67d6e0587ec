import type { RequiredPolicy } from "../backend/model.js";
import { UserError } from "../error-codes.js";
import type { ServiceClient } from "./client.js";

export interface WirePolicy {
  readonly name: string;
  readonly version: number;
  readonly versionTag?: string;
  readonly packLocation?: string;
  readonly config?: Readonly<Record<string, unknown>> | null;
  readonly environments?: readonly string[] | null;
}

export function toRequiredPolicy(client: ServiceClient, policy: WirePolicy): RequiredPolicy {
  const { name, version, versionTag, packLocation, config, environments } = policy;
  const cannotRun = (reason: string): Promise<never> => {
    return Promise.reject(new UserError(reason, { code: "backend/unsupported" }));
  };
  return {
    name,
    config: config ?? undefined,
    identity: JSON.stringify([client.address, name, version, versionTag, environments]),
    download() {
      if (environments?.length) return cannotRun("It takes values from environments, which Purlin does not read.");
      return packLocation ? client.download(packLocation) : cannotRun("The service did not say where it is.");
    },
  };
}
