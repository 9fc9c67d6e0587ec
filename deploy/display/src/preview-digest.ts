// The one JSON document that `preview --json` prints.
import { ROOT_STACK_TYPE, type Urn } from "@purlin/protocol/urn";
import { type PropertyValue, toJson } from "@purlin/protocol/values";
import { MASK, withSecretsSpread } from "./masking.js";
import type { DisplayOptions, EngineEvent, EventOf, PolicyViolation, RunInfo, StepInfo } from "./model.js";
import { movedFrom, protectionChanged } from "./run-record.js";
import { nanoseconds } from "./run-summary.js";
import { diagnosticPrefix, messageLine } from "./to-pulumi-events.js";

interface DigestDiagnostic {
  readonly urn?: Urn;
  readonly message: string;
  readonly severity: string;
}

/** In characters. */
const MOST_OUTPUT = 32 * 2 ** 20;
const ENTRY_SIZE = 100;

function masked(value: PropertyValue | undefined): unknown {
  return value === undefined ? undefined : toJson(value, () => MASK);
}

function nonEmpty<Item>(items: readonly Item[] | undefined): readonly Item[] | undefined {
  return items?.length ? items : undefined;
}

export class PreviewDigest {
  readonly #steps = new Map<number, StepInfo>();
  readonly #withOutputs = new Set<number>();
  readonly #diagnostics: DigestDiagnostic[] = [];
  readonly #violations: PolicyViolation[] = [];
  #summary: EventOf<"summary"> | undefined;
  #outputRoom = MOST_OUTPUT;

  constructor(
    readonly run: RunInfo,
    readonly options: DisplayOptions,
  ) {}

  onEvent(event: EngineEvent): void {
    if ("step" in event) {
      this.#steps.set(event.step.id, event.step);
      if (event.type === "outputs") this.#withOutputs.add(event.step.id);
    } else if (event.type === "diagnostic" && !event.ephemeral && event.severity !== "debug") {
      const message = diagnosticPrefix(event) + messageLine(event.message);
      this.#addDiagnostic({ urn: event.urn, message, severity: event.severity });
    } else if (event.type === "output") {
      const severity = event.stream === "stderr" ? "info#err" : "info";
      this.#addDiagnostic({ message: messageLine(event.text), severity });
    } else if (event.type === "policy-violation") {
      const { type: _type, ...violation } = event;
      this.#violations.push(violation);
    } else if (event.type === "summary") {
      this.#summary = event;
    }
  }

  /** The document is printed whole at the end, so a flood of output cannot all be kept. Problems always are. */
  #addDiagnostic(diagnostic: DigestDiagnostic): void {
    const isProblem = diagnostic.severity === "warning" || diagnostic.severity === "error";
    if (isProblem || this.#outputRoom > 0) this.#diagnostics.push(diagnostic);
    if (isProblem || this.#outputRoom <= 0) return;
    this.#outputRoom -= diagnostic.message.length + ENTRY_SIZE;
    if (this.#outputRoom <= 0) this.#diagnostics.push({ message: "(Later output is left out.)\n", severity: "info" });
  }

  toJSON(): object {
    const steps = [...this.#steps.values()].filter((step) => this.#isListed(step));
    return {
      config: Object.keys(this.run.config ?? {}).length > 0 ? this.run.config : undefined,
      steps: nonEmpty(steps.map((step) => this.#step(withSecretsSpread(step)))),
      diagnostics: nonEmpty(this.#diagnostics),
      policyViolations: nonEmpty(this.#violations),
      duration: this.#summary && nanoseconds(this.#summary.durationMs),
      changeSummary: this.#summary?.changes,
    };
  }

  #isListed(step: StepInfo): boolean {
    if (step.internal) return false;
    if (step.type === ROOT_STACK_TYPE) return true;
    if (step.op === "same")
      return this.options.showSames === true || protectionChanged(step) || movedFrom(step) !== undefined;
    return step.logical || step.op === "refresh" || this.options.showReplacementSteps === true;
  }

  #step(step: StepInfo): object {
    const isSuppressed = this.options.suppressOutputs === true && step.type === ROOT_STACK_TYPE;
    // A program that failed never said which of a component's old outputs are now secret.
    const isUnconfirmed = step.new?.custom === false && step.op !== "refresh" && !this.#withOutputs.has(step.id);
    const state = (resource: StepInfo["old"]): object | undefined => {
      if (!resource) return undefined;
      const { inputs, outputs, replacementTrigger, unknownFields: _unknownFields, ...plain } = resource;
      const shownOutputs = isSuppressed || isUnconfirmed ? undefined : masked(outputs);
      return {
        ...plain,
        inputs: masked(inputs),
        outputs: shownOutputs,
        replacementTrigger: masked(replacementTrigger),
      };
    };
    const hasDrifted = step.refreshResult === "update" || step.refreshResult === "delete";
    return {
      op: hasDrifted ? step.refreshResult : step.op,
      urn: step.urn,
      provider: step.provider,
      oldState: state(step.old),
      newState: state(step.new),
      diffReasons: nonEmpty(step.diffs),
      replaceReasons: nonEmpty(step.replaceKeys),
      detailedDiff: step.detailedDiff ?? null,
      replacedBecause: nonEmpty(step.reasons),
    };
  }
}
