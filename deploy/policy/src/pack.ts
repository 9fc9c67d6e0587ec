// One running policy pack, in the engine's terms.
import type { PolicyRemediation, PolicyResource } from "@purlin/engine";
import type { PolicyViolation } from "@purlin/engine/events";
import type * as messages from "@purlin/protocol/messages";
import { unlessUnimplemented } from "@purlin/protocol/rpc";
import { parseUrn } from "@purlin/protocol/urn";
import { downgrade, getProperty, type PropertyMap } from "@purlin/protocol/values";
import { NOT_CHECKED_YET } from "@purlin/protocol/policy-levels";
import { isUserError, messageOf } from "@purlin/support";
import { resolveConfig, type ConfigSource } from "./config.js";
import { UserError } from "./error-codes.js";
import type { PackContext, StartedPack } from "./start.js";

const PUBLISHED_UNKNOWN_NOTICE = /^can't run (?:policy|remediation) .* during preview: /;

/** Keys that start with `__` are a provider's own notes. Packs neither see nor change them. */
function pickKeys(properties: PropertyMap, internal: boolean): PropertyMap {
  return Object.fromEntries(Object.entries(properties).filter(([key]) => key.startsWith("__") === internal));
}

function forPack(properties: PropertyMap): PropertyMap {
  return downgrade(pickKeys(properties, false), { secrets: true, resources: false, outputs: false });
}

function toMessage(resource: PolicyResource): messages.AnalyzerResourceInit {
  const { state, name, properties, deleteBeforeReplace, provider } = resource;
  const byProperty = Object.entries(state.propertyDependencies ?? {}).map(([key, urns]) => [key, { urns }]);
  return {
    type: state.type,
    urn: state.urn,
    name,
    properties: forPack(properties),
    options: {
      protect: state.protect,
      ignoreChanges: state.ignoreChanges,
      deleteBeforeReplace,
      deleteBeforeReplaceDefined: deleteBeforeReplace !== undefined,
      additionalSecretOutputs: state.additionalSecretOutputs,
      aliases: state.aliases,
      customTimeouts: state.customTimeouts,
      parent: state.parent,
    },
    provider: provider && { ...provider, properties: forPack(provider.properties) },
    parent: state.parent,
    dependencies: state.dependencies,
    propertyDependencies: Object.fromEntries(byProperty),
  };
}

function inOurWords(message: string): string {
  return message.replace(PUBLISHED_UNKNOWN_NOTICE, `${NOT_CHECKED_YET} `);
}

export class Pack {
  /** By URN, the policies whose remediation needs a value that the preview does not know. */
  private readonly putOff = new Map<string, string[]>();

  private constructor(
    private readonly started: StartedPack,
    private readonly info: messages.AnalyzerInfo,
    private readonly config: Readonly<Record<string, messages.PolicyConfig>>,
    private readonly isPreview: boolean,
  ) {}

  static async configure(
    started: StartedPack,
    source: ConfigSource | undefined,
    context: PackContext,
    tags: Readonly<Record<string, string>>,
  ): Promise<Pack> {
    const { client } = started;
    const { project, stack, organization, dryRun, config } = context;
    const settings = { project, stack, organization, dryRun, tags, config: config.values };
    await unlessUnimplemented(client.configureStack({ ...settings, configSecretKeys: config.secretKeys }));
    const info = await client.getAnalyzerInfo({});
    if (source && !info.supportsConfig) {
      throw new UserError(`The policy pack "${info.name}" is too old to take config.`, {
        code: "policy/invalid-config",
      });
    }
    const policyConfig = await resolveConfig(info, source);
    if (info.supportsConfig) await client.configure({ policyConfig });
    return new Pack(started, info, policyConfig, dryRun);
  }

  private get remediates(): boolean {
    return Object.values(this.config).some(({ enforcementLevel }) => enforcementLevel === "remediate");
  }

  /** A pack on an old SDK does not say of which kind its policies are. */
  get hasMandatoryStackPolicy(): boolean {
    return this.info.policies.some(({ name, policyType }) => policyType !== "resource" && this.isMandatory(name));
  }

  private isMandatory(policyName: string): boolean {
    const configured = getProperty(this.config, policyName)?.enforcementLevel;
    return configured === "mandatory" || configured === "remediate";
  }

  /** An update is the last chance, so there a mandatory policy that could not be checked counts as broken. */
  private levelOf({ policyName, message, enforcementLevel }: messages.AnalyzeDiagnostic): messages.EnforcementLevel {
    if (this.isPreview || !inOurWords(message).startsWith(NOT_CHECKED_YET)) return enforcementLevel;
    return this.isMandatory(policyName) ? "mandatory" : enforcementLevel;
  }

  private async ask<T>(call: Promise<T>): Promise<T> {
    try {
      return await call;
    } catch (cause) {
      if (isUserError(cause)) throw cause;
      const problem = `The policy pack "${this.info.name}" failed: ${messageOf(cause)}`;
      throw new UserError(problem, { code: "policy/failed", cause });
    }
  }

  private identify(policyName: string): Pick<PolicyViolation, "policyName" | "packName" | "packVersion"> {
    return { policyName, packName: this.info.name, packVersion: this.info.version || undefined };
  }

  private violations(response: messages.AnalyzeResponse | undefined): PolicyViolation[] {
    return (response?.diagnostics ?? []).map((diagnostic) => ({
      ...this.identify(diagnostic.policyName),
      urn: parseUrn(diagnostic.urn),
      message: inOurWords(diagnostic.message),
      description: diagnostic.description || undefined,
      enforcementLevel: this.levelOf(diagnostic),
      severity: diagnostic.severity === "unspecified" ? undefined : diagnostic.severity,
    }));
  }

  async remediate(resource: PolicyResource): Promise<PolicyRemediation[]> {
    if (!this.remediates) return [];
    const { remediations } = await this.ask(this.started.client.remediate(toMessage(resource)));
    const putOff = remediations.filter(({ diagnostic }) => inOurWords(diagnostic).startsWith(NOT_CHECKED_YET));
    if (this.isPreview)
      this.putOff.set(
        resource.state.urn,
        putOff.map(({ policyName }) => policyName),
      );
    return remediations.map(({ policyName, properties, diagnostic }) => {
      if (diagnostic || !properties) return { ...this.identify(policyName), diagnostic: inOurWords(diagnostic) };
      return { ...this.identify(policyName), properties: { ...properties, ...pickKeys(resource.properties, true) } };
    });
  }

  async analyze(resource: PolicyResource): Promise<PolicyViolation[]> {
    const violations = this.violations(await this.ask(this.started.client.analyze(toMessage(resource))));
    // The update will remediate first, so what such a policy finds now may not hold then.
    const putOff = this.putOff.get(resource.state.urn) ?? [];
    return violations.filter(({ policyName }) => !putOff.includes(policyName));
  }

  async analyzeStack(resources: readonly PolicyResource[]): Promise<PolicyViolation[]> {
    const call = this.started.client.analyzeStack({ resources: resources.map(toMessage) });
    return this.violations(await this.ask(unlessUnimplemented(call)));
  }
}
