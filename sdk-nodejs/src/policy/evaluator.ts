// Runs a pack's policies. Its methods are those of the analyzer protocol.
import { NOT_CHECKED_YET } from "@purlin/protocol/policy-levels";
import { setImmediate as nextTurn } from "node:timers/promises";
import type * as messages from "@purlin/protocol/messages";
import { getProperty, revealSecrets, valuesEqual, type PropertyMap } from "@purlin/protocol/values";
import { BackgroundWork } from "@purlin/support/background-work";
import { describeError } from "../describe-error.js";
import { declaredLevel, packInfo, type AnyPolicy, type PackDefinition } from "./definition.js";
import { fromPolicyProps, toPolicyProps, UnknownValueError } from "./props.js";
import { describeResource, describeStack } from "./resources.js";
import type { EnforcementLevel, PolicyContext, ReportViolation, ResourceValidation } from "./types.js";

type Diagnostics = messages.AnalyzeDiagnosticInit[];

/** A pool that a pack keeps open is waited for in vain, once in a run. */
const PATIENCE = { finiteMs: 30_000, openEndedMs: 3000 };

class NotApplicable extends Error {}

export class Evaluator {
  private config: Readonly<Record<string, messages.PolicyConfigInit>> = {};
  /** Set when a policy reports after its answer has gone. Every later call fails with it. */
  private lateReport: Error | undefined;
  /** What mandatory policies have started, and may not have awaited. */
  private readonly background = new BackgroundWork(PATIENCE);
  private stackTags: Readonly<Record<string, string>> = {};

  constructor(private readonly pack: PackDefinition) {}

  getAnalyzerInfo(): messages.AnalyzerInfoInit {
    return packInfo(this.pack);
  }

  getPluginInfo(): messages.PluginInfoInit {
    return { version: this.pack.version };
  }

  configure({ policyConfig = {} }: messages.ConfigureAnalyzerRequestInit): void {
    this.config = policyConfig;
  }

  configureStack({ tags = {} }: messages.AnalyzerStackConfigureRequestInit): void {
    this.stackTags = tags;
  }

  private levelOf(policy: AnyPolicy): EnforcementLevel {
    return getProperty(this.config, policy.name)?.enforcementLevel ?? declaredLevel(this.pack, policy);
  }

  private contextFor(policy: AnyPolicy): PolicyContext {
    return {
      stackTags: new Map(Object.entries(this.stackTags)),
      getConfig: <T>() => toPolicyProps(getProperty(this.config, policy.name)?.properties ?? {}) as T,
      notApplicable: (reason) => {
        throw new NotApplicable(reason);
      },
    };
  }

  private identify(policy: AnyPolicy): Omit<messages.RemediationInit, "properties" | "diagnostic"> {
    const { name, version } = this.pack;
    return {
      policyName: policy.name,
      policyPackName: name,
      policyPackVersion: version,
      description: policy.description,
    };
  }

  /** Resolves with a notice if the policy met an unknown value. */
  private async attempt(policy: AnyPolicy, subject: string, run: () => unknown): Promise<string | undefined> {
    try {
      await run();
    } catch (error) {
      if (error instanceof UnknownValueError) return `${NOT_CHECKED_YET} ${error.message}.`;
      if (error instanceof NotApplicable) return undefined;
      throw new Error(`The policy "${policy.name}" threw an error on ${subject}: ${describeError(error)}`, {
        cause: error,
      });
    }
    return undefined;
  }

  private async validate(
    policy: AnyPolicy,
    subject: string,
    run: (report: ReportViolation) => unknown,
  ): Promise<Diagnostics> {
    const level = this.levelOf(policy);
    if (level === "disabled") return [];
    const about = { ...this.identify(policy), severity: policy.severity };
    const enforcementLevel = level === "remediate" ? "mandatory" : level;
    const diagnostics: Diagnostics = [];
    let isAnswered = false;
    const report: ReportViolation = (reason, urn) => {
      const message = [policy.description, reason].filter(Boolean).join("\n");
      if (isAnswered && enforcementLevel === "mandatory") {
        const problem = `The policy "${policy.name}" reported on ${subject} after it had returned. It must await its work.`;
        this.lateReport ??= new Error(`${problem}\n${message}`);
      }
      diagnostics.push({ ...about, enforcementLevel, message, urn });
    };
    const watched = (): unknown => this.background.watch(() => run(report));
    const notice = await this.attempt(policy, subject, enforcementLevel === "mandatory" ? watched : () => run(report));
    // Lets in the reports of callbacks that the policy did not await, as with an async function in `forEach`.
    await nextTurn();
    isAnswered = true;
    if (this.lateReport) throw this.lateReport;
    return notice ? [...diagnostics, { ...about, enforcementLevel: "advisory", message: notice }] : diagnostics;
  }

  /** At the level `mandatory` nothing is mended, so a policy that can only mend is broken by what it would change. */
  private validationsOf(policy: AnyPolicy, request: messages.AnalyzeRequest): ResourceValidation[] {
    const { validateResource, remediateResource } = policy;
    if (validateResource || !remediateResource || this.levelOf(policy) !== "mandatory")
      return [validateResource ?? []].flat();
    const needsNoRemedy: ResourceValidation = async (_args, report) => {
      if (await this.remedy(policy, request)) report("It would be changed at the level `remediate`.");
    };
    return [needsNoRemedy];
  }

  /** The new inputs, if the policy changes any. */
  private async remedy(policy: AnyPolicy, request: messages.AnalyzeRequest): Promise<PropertyMap | undefined> {
    const { properties } = request;
    const result = await policy.remediateResource!({ ...describeResource(request), ...this.contextFor(policy) });
    const changed = result ? await fromPolicyProps(result) : properties;
    return valuesEqual(changed, properties) || valuesEqual(changed, revealSecrets(properties)) ? undefined : changed;
  }

  async analyze(request: messages.AnalyzeRequest): Promise<{ diagnostics: Diagnostics }> {
    const diagnostics: Diagnostics = [];
    for (const policy of this.pack.policies) {
      for (const validation of this.validationsOf(policy, request)) {
        const run = (report: ReportViolation): unknown =>
          validation({ ...describeResource(request), ...this.contextFor(policy) }, report);
        diagnostics.push(...(await this.validate(policy, `"${request.name}"`, run)));
      }
    }
    return { diagnostics };
  }

  async analyzeStack({ resources }: messages.AnalyzeStackRequest): Promise<{ diagnostics: Diagnostics }> {
    const found: Diagnostics[] = [];
    for (const policy of this.pack.policies.filter(({ validateStack }) => validateStack)) {
      const run = (report: ReportViolation): unknown =>
        policy.validateStack!({ resources: describeStack(resources), ...this.contextFor(policy) }, report);
      found.push(await this.validate(policy, "the stack", run));
    }
    // This is a run's last call, so a report that is still on its way would be lost.
    await this.background.wait(() => this.lateReport !== undefined);
    this.background.stop();
    if (this.lateReport) throw this.lateReport;
    return { diagnostics: found.flat() };
  }

  async remediate(request: messages.AnalyzeRequest): Promise<{ remediations: messages.RemediationInit[] }> {
    const remediations: messages.RemediationInit[] = [];
    let { properties } = request;
    for (const policy of this.pack.policies) {
      if (!policy.remediateResource || this.levelOf(policy) !== "remediate") continue;
      const diagnostic = await this.attempt(policy, `"${request.name}"`, async () => {
        const changed = await this.remedy(policy, { ...request, properties });
        if (!changed) return;
        properties = changed;
        remediations.push({ ...this.identify(policy), properties });
      });
      if (diagnostic) remediations.push({ ...this.identify(policy), diagnostic });
    }
    return { remediations };
  }
}
