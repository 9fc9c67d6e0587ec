// Presents a folder of Rego files as an analyzer, like any other pack.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { SettingsFile } from "@purlin/project";
import * as messages from "@purlin/protocol/messages";
import { localClient } from "@purlin/protocol/rpc";
import { getProperty, isMap, type PropertyMap, type PropertyValue } from "@purlin/protocol/values";
import { NOT_CHECKED_YET } from "@purlin/protocol/policy-levels";
import type { Environment } from "@purlin/support/processes";
import type { PackManifest } from "../manifest.js";
import type { StartedPack } from "../start.js";
import { describeResource, describeStack, type Subject } from "./input.js";
import { findRules, type Rule } from "./rules.js";
import { OpaServer } from "./server.js";
import { findSources, reachableData } from "./sources.js";
import { dataPaths, type Module } from "./syntax.js";
import { judge } from "./verdict.js";

class RegoPack {
  private config: Readonly<Record<string, messages.PolicyConfig>> = {};

  constructor(
    private readonly manifest: PackManifest,
    private readonly opa: OpaServer,
    private readonly rules: readonly Rule[],
  ) {}

  getAnalyzerInfo(): messages.AnalyzerInfoInit {
    const { folder, name = basename(folder), version } = this.manifest;
    const schemaFile = join(folder, "config-schema.json");
    const schemas = existsSync(schemaFile) ? SettingsFile.read(schemaFile).value : {};
    const policies = this.rules.map((rule): messages.PolicyInfoInit => ({
      name: rule.name,
      description: rule.description,
      enforcementLevel: rule.isMandatory ? "mandatory" : "advisory",
      policyType: rule.isForStack ? "stack" : "resource",
      configSchema: getProperty(schemas, rule.name) as messages.PolicyConfigSchemaInit | undefined,
    }));
    return { name, version, policies, supportsConfig: true };
  }

  async configure({ policyConfig }: messages.ConfigureAnalyzerRequest): Promise<void> {
    this.config = policyConfig;
    // Pulumi's bridge documents its settings one level down, under `properties`.
    const settings = ({ properties: nested, ...rest }: PropertyMap): PropertyMap =>
      isMap(nested) ? { ...rest, ...nested } : { ...rest, ...(nested !== undefined && { properties: nested }) };
    for (const [name, { properties }] of Object.entries(policyConfig)) {
      // The pack's own data files may have something here too.
      const url = `/v1/data/config/${encodeURIComponent(name)}`;
      const own = await this.opa.ask<PropertyValue | undefined>("GET", url);
      const given = settings(properties);
      if (own === undefined || Object.keys(given).length > 0)
        await this.opa.ask("PUT", url, { ...(isMap(own) && own), ...given });
    }
  }

  remediate(): messages.RemediateResponseInit {
    return {};
  }

  private activeRules(isForStack: boolean): Rule[] {
    return this.rules.filter((rule) => rule.isForStack === isForStack && this.levelOf(rule) !== "disabled");
  }

  private levelOf(rule: Rule): messages.EnforcementLevel {
    const level = getProperty(this.config, rule.name)!.enforcementLevel;
    return level === "remediate" ? "mandatory" : level;
  }

  private async diagnose(rule: Rule, subjects: readonly Subject[]): Promise<messages.AnalyzeDiagnosticInit[]> {
    const enforcementLevel = this.levelOf(rule);
    const { findings, isOpen } = await judge(this.opa, rule, subjects, enforcementLevel === "mandatory");
    const about = { policyName: rule.name, description: rule.description };
    const found = findings.map((finding) => ({ ...about, ...finding, enforcementLevel }));
    const message = `${NOT_CHECKED_YET} the rule needs a value that is not known until the update.`;
    return isOpen ? [...found, { ...about, message, enforcementLevel: "advisory" }] : found;
  }

  private async report(rules: readonly Rule[], subjects: readonly Subject[]): Promise<messages.AnalyzeResponseInit> {
    return { diagnostics: (await Promise.all(rules.map((rule) => this.diagnose(rule, subjects)))).flat() };
  }

  analyze(resource: messages.AnalyzeRequest): Promise<messages.AnalyzeResponseInit> {
    return this.report(this.activeRules(false), [describeResource(resource)]);
  }

  async analyzeStack({ resources }: messages.AnalyzeStackRequest): Promise<messages.AnalyzeResponseInit> {
    const rules = this.activeRules(true);
    return rules.length === 0 ? {} : this.report(rules, describeStack(resources));
  }
}

export async function startRegoPack(manifest: PackManifest, env: Environment): Promise<StartedPack> {
  const { folder } = manifest;
  const sources = findSources(folder);
  let opa = await OpaServer.start(folder, sources.code, env);
  try {
    const modules = await opa.ask<Module[]>("GET", "/v1/policies");
    const rules = findRules(folder, modules);
    // Only the parsed rules tell which data they read.
    const data = reachableData(folder, sources.data, dataPaths(modules));
    if (data.length > 0) {
      await opa.stop();
      opa = await OpaServer.start(folder, [...sources.code, ...data], env);
    }
    return { client: localClient(messages.Analyzer, new RegoPack(manifest, opa, rules)), stop: () => opa.stop() };
  } catch (error) {
    await opa.stop();
    throw error;
  }
}
