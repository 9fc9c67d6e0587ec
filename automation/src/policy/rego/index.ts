// Presents a folder of Rego files as an analyzer, like any other pack.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import * as messages from "@purlin/protocol/messages";
import { localClient } from "@purlin/protocol/rpc";
import { getProperty, isMap, type PropertyMap } from "@purlin/protocol/values";
import { NOT_CHECKED_YET } from "@purlin/sdk-nodejs/policy/levels";
import { SettingsFile } from "@purlin/state/settings";
import { UserError } from "@purlin/support";
import type { Environment } from "@purlin/support/processes";
import type { PackManifest } from "../manifest.js";
import type { StartedPack } from "../start.js";
import { resourceInput, stackInput, unknownPaths, type Path } from "./input.js";
import {
  constantOf,
  findingsOf,
  findRules,
  toFinding,
  type Finding,
  type Module,
  type Rule,
  type Term,
} from "./rules.js";
import { OpaServer } from "./server.js";

interface Verdict {
  readonly rule: Rule;
  readonly findings: readonly Finding[];
  /** It could find more once the unknown values are known. */
  readonly isOpen: boolean;
}

/** What is left of a query when all that is known has been evaluated: alternatives, each a list of conditions. */
type Residue = { readonly terms: Term | readonly Term[] }[][];

/** The value that an alternative gives the query's variable, if no condition is left. */
function settledValue(alternative: Residue[number]): unknown {
  const terms = alternative.length === 1 ? alternative[0]!.terms : undefined;
  if (!Array.isArray(terms) || terms[0].value[0]?.value !== "eq") return undefined;
  const [left, right] = terms.slice(1) as Term[];
  if (left!.type === "var") return constantOf(right!);
  return right!.type === "var" ? constantOf(left!) : undefined;
}

class RegoPack {
  private config: Readonly<Record<string, messages.PolicyConfig>> = {};

  constructor(
    private readonly manifest: PackManifest,
    private readonly opa: OpaServer,
    private readonly rules: readonly Rule[],
    /** Every word of the pack's source. */
    private readonly words: ReadonlySet<string>,
  ) {}

  getAnalyzerInfo(): messages.AnalyzerInfoInit {
    const { folder, name = basename(folder), version } = this.manifest;
    const schemaFile = join(folder, "config-schema.json");
    const schemas = existsSync(schemaFile) ? SettingsFile.read(schemaFile).value : {};
    const policies = this.rules.map((rule): messages.PolicyInfoInit => ({
      name: rule.name,
      description: rule.description,
      enforcementLevel: rule.isMandatory ? "mandatory" : "advisory",
      configSchema: getProperty(schemas, rule.name) as messages.PolicyConfigSchemaInit | undefined,
    }));
    return { name, version, policies, supportsConfig: true };
  }

  async configure({ policyConfig }: messages.ConfigureAnalyzerRequest): Promise<void> {
    this.config = policyConfig;
    // Pulumi's bridge documents its settings one level down, under `properties`.
    const settings = ({ properties: nested, ...rest }: PropertyMap): PropertyMap =>
      isMap(nested) ? { ...rest, ...nested } : { ...rest, ...(nested !== undefined && { properties: nested }) };
    const entries = Object.entries(policyConfig).map(([name, { properties }]) => [name, settings(properties)]);
    await this.opa.ask("PUT", "/v1/data/config", Object.fromEntries(entries));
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

  private async evaluate(rules: readonly Rule[], input: object): Promise<Verdict[]> {
    if (rules.length === 0) return [];
    // In a comprehension, a rule with no value does not make the whole query undefined.
    const query = `values := [${rules.map(({ reference }) => `[value | value := ${reference}]`).join(", ")}]`;
    const [row] = await this.opa.ask<{ values: unknown[][] }[]>("POST", "/v1/query", { query, input });
    return rules.map((rule, index) => {
      return { rule, findings: row!.values[index]!.flatMap((value) => findingsOf(rule, value)), isOpen: false };
    });
  }

  /** OPA's partial evaluation tells exactly whether the rule's outcome hangs on an unknown value. */
  private async evaluatePartly(rule: Rule, input: object, paths: readonly Path[]): Promise<Verdict> {
    const query = rule.isSet ? `${rule.reference}[found]` : `found = ${rule.reference}`;
    const unknowns = paths.map((path) => `input${path.map((key) => `[${JSON.stringify(key)}]`).join("")}`);
    const { queries = [] } = await this.opa.ask<{ queries?: Residue }>("POST", "/v1/compile", {
      query,
      input,
      unknowns,
    });
    const values = queries.map(settledValue);
    const settled = values.filter((value) => value !== undefined);
    const findings = rule.isSet ? settled.map(toFinding) : settled.flatMap((value) => findingsOf(rule, value));
    return { rule, findings, isOpen: settled.length < values.length };
  }

  private report(verdicts: readonly Verdict[]): messages.AnalyzeResponseInit {
    const diagnostics = verdicts.flatMap(({ rule, findings, isOpen }): messages.AnalyzeDiagnosticInit[] => {
      const about = { policyName: rule.name, description: rule.description };
      const found = findings.map((finding) => ({ ...about, ...finding, enforcementLevel: this.levelOf(rule) }));
      const message = `${NOT_CHECKED_YET} the rule needs a value that is not known until the update.`;
      return isOpen ? [...found, { ...about, message, enforcementLevel: "advisory" }] : found;
    });
    return { diagnostics };
  }

  async analyze(resource: messages.AnalyzeRequest): Promise<messages.AnalyzeResponseInit> {
    const [rules, input] = [this.activeRules(false), resourceInput(resource)];
    const paths = unknownPaths(input);
    if (paths.length === 0) return this.report(await this.evaluate(rules, input));
    return this.report(await Promise.all(rules.map((rule) => this.evaluatePartly(rule, input, paths))));
  }

  /** Partial evaluation gives up on a list with any unknown in it, so this goes by the names that the pack uses. */
  async analyzeStack({ resources }: messages.AnalyzeStackRequest): Promise<messages.AnalyzeResponseInit> {
    const rules = this.activeRules(true);
    if (rules.length === 0) return {};
    const input = stackInput(resources);
    const unknownNames = unknownPaths(input).flatMap((path) => (path[2] === "__properties" ? [String(path[3])] : []));
    if (!unknownNames.some((name) => this.words.has(name))) return this.report(await this.evaluate(rules, input));
    return this.report(rules.map((rule) => ({ rule, findings: [], isOpen: true })));
  }
}

export async function startRegoPack(manifest: PackManifest, env: Environment): Promise<StartedPack> {
  const opa = await OpaServer.start(manifest.folder, env);
  try {
    const modules = await opa.ask<Module[]>("GET", "/v1/policies");
    const rules = findRules(modules);
    if (rules.length === 0) {
      throw new UserError(`The policy pack ${manifest.folder} has no policy.`, {
        code: "policy/failed",
        fix: "Start a rule's name with deny, violation or warn, or with stack_ and one of those.",
      });
    }
    const words = new Set(modules.flatMap(({ raw }) => raw.match(/[\w-]+/g) ?? []));
    return {
      client: localClient(messages.Analyzer, new RegoPack(manifest, opa, rules, words)),
      stop: () => opa.stop(),
    };
  } catch (error) {
    await opa.stop();
    throw error;
  }
}
