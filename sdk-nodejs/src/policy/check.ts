// Runs policies in a unit test, in the order that the engine would.
import * as messages from "@purlin/protocol/messages";
import { createUrn, urnName, type Urn } from "@purlin/protocol/urn";
import { complete } from "@purlin/protocol/wire";
import { forTest } from "../testing/simulated-cloud.js";
import { checkDefinition, configEntries, type PackDefinition } from "./definition.js";
import { Evaluator } from "./evaluator.js";
import { fromPolicyProps } from "./props.js";
import type { EnforcementLevel, PolicyPackArgs, PolicyPackConfig } from "./types.js";

/** The resources that `simulate` returns have this shape. */
export interface CheckedResource {
  type: string;
  name: string;
  urn?: string;
  parent?: string;
  inputs?: Record<string, any>;
  /** What stack policies see, on top of the inputs. */
  outputs?: Record<string, any>;
  options?: { protect?: boolean; ignoreChanges?: string[]; additionalSecretOutputs?: string[]; dependsOn?: string[] };
}

export interface PolicyCheck {
  /** `resource` is a name. It is absent for a violation by the stack as a whole. */
  violations: { policy: string; resource: string | undefined; message: string; enforcementLevel: EnforcementLevel }[];
  /** The new inputs of each resource that was remediated, by its name. */
  remediated: Record<string, Record<string, any>>;
}

function withDefaults(pack: PackDefinition, config: PolicyPackConfig): Record<string, messages.PolicyConfigInit> {
  const entries = configEntries(pack, config);
  for (const { name, configSchema } of pack.policies) {
    const schemas = Object.entries(configSchema?.properties ?? {}).filter(([, schema]) => "default" in schema);
    const defaults = Object.fromEntries(schemas.map(([key, schema]) => [key, schema.default as never]));
    entries[name] = { ...entries[name], properties: { ...defaults, ...entries[name]!.properties } };
  }
  return entries;
}

async function toMessage(resource: CheckedResource): Promise<messages.AnalyzerResource> {
  const { type, name, parent, options } = resource;
  return complete(messages.AnalyzerResource, {
    type,
    name,
    parent,
    urn: resource.urn ?? createUrn("test", "project", undefined, type, name),
    properties: await fromPolicyProps(resource.inputs ?? {}),
    options: { ...options, parent },
    dependencies: options?.dependsOn,
  });
}

/** Remediates and validates each resource, then the stack. It rejects if a policy throws. */
export async function checkPolicies(
  pack: PolicyPackArgs,
  resources: readonly CheckedResource[],
  config: PolicyPackConfig = {},
): Promise<PolicyCheck> {
  const definition = { ...pack, name: "test", version: "", initialConfig: config };
  checkDefinition(definition);
  const evaluator = new Evaluator(definition);
  evaluator.configure({ policyConfig: withDefaults(definition, config) });
  const diagnostics: messages.AnalyzeDiagnosticInit[] = [];
  const remediated: PolicyCheck["remediated"] = {};
  const deployed: messages.AnalyzerResource[] = [];
  for (const resource of resources) {
    const declared = await toMessage(resource);
    const { remediations } = await evaluator.remediate(declared);
    const changed = remediations.findLast((remediation) => remediation.properties)?.properties;
    if (changed) remediated[resource.name] = forTest(changed);
    const request = { ...declared, properties: changed ?? declared.properties };
    for (const found of (await evaluator.analyze(request)).diagnostics)
      diagnostics.push({ ...found, urn: request.urn });
    const outputs = await fromPolicyProps(resource.outputs ?? {});
    deployed.push({ ...request, properties: { ...declared.properties, ...outputs, ...changed } });
  }
  const all = [...diagnostics, ...(await evaluator.analyzeStack({ resources: deployed })).diagnostics];
  const violations = all.map(({ policyName, urn, message, enforcementLevel }) => ({
    policy: policyName!,
    resource: urn ? urnName(urn as Urn) : undefined,
    message: message!,
    enforcementLevel: enforcementLevel!,
  }));
  return { violations, remediated };
}
