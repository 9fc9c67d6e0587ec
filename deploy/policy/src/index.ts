// Starts a run's policy packs and presents them to the engine as one gate.
import { resolve } from "node:path";
import type { PolicyGate, PolicyLauncher, PolicyRemediation } from "@purlin/engine";
import type { StackIdentity } from "@purlin/langhost";
import type { RequiredPolicyPack } from "@purlin/project";
import type { Environment } from "@purlin/support/processes";
import { emptyConfig, readConfigFile, type ConfigSource } from "./config.js";
import { UserError } from "./error-codes.js";
import { readManifest, type PackManifest } from "./manifest.js";
import { Pack } from "./pack.js";
import { startPack, type StartedPack } from "./start.js";

export { readConfigFile } from "./config.js";
export { archivePack, installServicePack } from "./required.js";

export interface PolicyOptions extends StackIdentity {
  /** `packs` and `packConfigs` are relative to it. */
  readonly cwd: string;
  readonly env: Environment;
  readonly dryRun: boolean;
  readonly tags: Readonly<Record<string, string>>;
  /** From `Pulumi.yaml` and the service. Naming one of them in `packs` runs it a second time, so no flag can weaken it. */
  readonly required: readonly RequiredPolicyPack[];
  readonly packs: readonly string[];
  /** None, or one for each of `packs`. */
  readonly packConfigs: readonly string[];
}

interface ChosenPack {
  readonly manifest: PackManifest;
  readonly config: ConfigSource | undefined;
}

function fromProject({ path, config, at }: RequiredPolicyPack): ChosenPack {
  const manifest = readManifest(path, at);
  if (typeof config === "string") return { manifest, config: readConfigFile(config, at) };
  return { manifest, config: config && { value: config, locate: () => at } };
}

function choosePacks({ cwd, required, packs, packConfigs }: PolicyOptions): ChosenPack[] {
  if (packConfigs.length > 0 && packConfigs.length !== packs.length) {
    throw new UserError(
      `There are ${packs.length} --policy-pack and ${packConfigs.length} --policy-pack-config flags.`,
      {
        code: "policy/config-count",
        fix: "Give one config for each pack, in the same order, or none.",
      },
    );
  }
  const fromFlags = packs.map((folder, index): ChosenPack => {
    const file = packConfigs[index];
    if (file === "") throw emptyConfig("The name of a policy config");
    if (folder === "") throw new UserError("The name of a policy pack is empty.", { code: "policy/not-found" });
    return {
      manifest: readManifest(resolve(cwd, folder)),
      config: file ? readConfigFile(resolve(cwd, file)) : undefined,
    };
  });
  return [...required.map(fromProject), ...fromFlags];
}

function gateOf(packs: readonly Pack[], close: () => Promise<void>): PolicyGate {
  return {
    hasMandatoryStackPolicy: packs.some((pack) => pack.hasMandatoryStackPolicy),
    async remediate(resource) {
      const remediations: PolicyRemediation[] = [];
      for (const pack of packs) {
        const latest = remediations.findLast(({ properties }) => properties)?.properties;
        remediations.push(...(await pack.remediate({ ...resource, properties: latest ?? resource.properties })));
      }
      return remediations;
    },
    analyze: async (resource) => (await Promise.all(packs.map((pack) => pack.analyze(resource)))).flat(),
    analyzeStack: async (resources) => (await Promise.all(packs.map((pack) => pack.analyzeStack(resources)))).flat(),
    close,
  };
}

/** Throws at once for a pack or config file that cannot be read. */
export function policyLauncher(options: PolicyOptions): PolicyLauncher {
  const chosen = choosePacks(options);
  return async ({ address, onOutput }) => {
    const context = { ...options, engineAddress: address, onOutput };
    const running: StartedPack[] = [];
    const close = async (): Promise<void> => {
      await Promise.all(running.map((started) => started.stop()));
    };
    const launches = chosen.map(async ({ manifest, config }) => {
      const started = await startPack(manifest, context);
      running.push(started);
      return Pack.configure(started, config, context, options.tags);
    });
    try {
      return gateOf(await Promise.all(launches), close);
    } catch (error) {
      await Promise.allSettled(launches);
      await close();
      throw error;
    }
  };
}
