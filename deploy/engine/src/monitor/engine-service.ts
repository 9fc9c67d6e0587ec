import type { Engine, RequirePulumiVersionRequest } from "@purlin/protocol/messages";
import type { Handlers } from "@purlin/protocol/rpc";
import { parseUrn } from "@purlin/protocol/urn";
import { PULUMI_VERSION } from "@purlin/support";
import type { Reporter } from "../run/reporter.js";

/** The `Engine` service, through which programs and plugins log. */
export function engineHandlers(reporter: Reporter, isMuted: () => boolean): Handlers<typeof Engine> {
  let rootUrn = "";
  return {
    log({ severity, message, urn, streamId, ephemeral }) {
      if (isMuted()) return;
      reporter.log({
        severity,
        message,
        urn: parseUrn(urn),
        streamId: streamId || undefined,
        ephemeral: ephemeral || undefined,
      });
    },
    getRootResource: () => ({ urn: rootUrn }),
    setRootResource({ urn }) {
      rootUrn = urn;
    },
    requirePulumiVersion,
  };
}

async function requirePulumiVersion({ pulumiVersionRange: range }: RequirePulumiVersionRequest): Promise<void> {
  const semver = await import("semver");
  if (!semver.validRange(range)) throw new Error(`"${range}" is not a range of versions.`);
  if (semver.satisfies(PULUMI_VERSION, range)) return;
  throw new Error(`Pulumi ${range} is required, and this Purlin matches Pulumi ${PULUMI_VERSION}.`);
}
