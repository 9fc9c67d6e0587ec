import { ROOT_STACK_TYPE, type Urn, urnName } from "@purlin/protocol/urn";
import type { Diagnostic, DisplayOptions, EngineEvent, EventOf, PolicyViolation } from "./model.js";
import type { RunInfo, StepInfo, StepOp } from "./model.js";
import { changesSettings, ProviderUpgrades } from "./provider-settings.js";

/** What happens to one resource. The three steps of a replacement are one change. */
export interface ResourceChange {
  /** These change when a resource that was deleted first turns out to have been renamed. */
  urn: Urn;
  type: string;
  name: string;
  /** For a finished refresh, what it found. */
  op: StepOp;
  /** The step with the most to say about the change, in its latest form. */
  step: StepInfo;
  readonly isRefresh: boolean;
  /** The steps under way, by ID. */
  readonly running: Map<number, StepOp>;
  failedOp?: StepOp;
  /** The run stopped before this step did anything. */
  skippedOp?: StepOp;
  /** Whether a replacement's new resource has been made. */
  replaced?: boolean;
  /** That resource, with the outputs that a `replace` step lacks when it comes first. */
  replacement?: StepInfo["new"];
  /** Whether its original has been deleted ahead of it. */
  originalDeleted?: boolean;
  /** Time spent in finished steps. */
  elapsedMs: number;
  runningSince: number;
  /** The latest status message of a step under way. */
  status?: string;
}

const REPLACEMENTS: ReadonlySet<StepOp> = new Set(["replace", "read-replacement", "import-replacement"]);

export function isReplacement(op: StepOp): boolean {
  return REPLACEMENTS.has(op);
}

export function parentOf({ step }: ResourceChange): Urn | undefined {
  return (step.new ?? step.old)?.parent;
}

/** Whether the change gets a line of its own. */
export function isShown(change: ResourceChange, options: DisplayOptions): boolean {
  const { op, step } = change;
  if (change.failedOp) return true;
  if (step.internal) return changesSettings(step);
  if (op === "refresh" || op === "remove-pending-replace") return false;
  if (op === "read" || op === "discard") return options.showReads === true;
  return op !== "same" || options.showSames === true || protectionChanged(step) || movedFrom(step) !== undefined;
}

/** The URN that the resource had, if an alias or a move gives it another. */
export function movedFrom(step: StepInfo): Urn | undefined {
  return step.old && step.new && step.old.urn !== step.new.urn ? step.old.urn : undefined;
}

export function protectionChanged(step: StepInfo): boolean {
  return step.old !== undefined && step.new !== undefined && Boolean(step.old.protect) !== Boolean(step.new.protect);
}

function overallOp(step: StepInfo): StepOp {
  const isHalf = step.op === "create-replacement" || (step.op === "delete-replaced" && step.reasons !== undefined);
  return isHalf ? "replace" : (step.refreshResult ?? step.op);
}

/** A run's events, gathered by resource. Every display and report reads from one. */
export class RunRecord {
  /** In the order of their first steps. */
  readonly changes: ResourceChange[] = [];
  /** Warnings and errors. Other messages are shown as they come, and may be a flood. */
  readonly diagnostics: Diagnostic[] = [];
  readonly violations: PolicyViolation[] = [];
  readonly remediations: EventOf<"policy-remediation">[] = [];
  /** The stack's step, once the program has registered its outputs. */
  outputsStep: StepInfo | undefined;
  summary: EventOf<"summary"> | undefined;
  cancelling = false;
  /** The preview that this run follows. */
  previewed: RunRecord | undefined;

  readonly #latestByUrn = new Map<Urn, ResourceChange>();
  /** By the URN that the old object has, which an alias can make another than the new one's. */
  readonly #replacements = new Map<Urn, ResourceChange>();
  readonly #byRunningStep = new Map<number, ResourceChange>();
  readonly #upgrades = new ProviderUpgrades();

  constructor(
    readonly run: RunInfo,
    readonly now: () => number = () => performance.now(),
  ) {}

  find(urn: Urn): ResourceChange | undefined {
    return this.#latestByUrn.get(urn);
  }

  /** Gives the change that a step's event belongs to. */
  add(event: EngineEvent): ResourceChange | undefined {
    switch (event.type) {
      case "step-start":
        return this.#start(this.#upgrades.fold(event.step));
      case "step-done":
      case "step-failed":
      case "step-skipped":
        return this.#end(this.#upgrades.fold(event.step), event.type);
      case "outputs":
        if (event.step.type === ROOT_STACK_TYPE) this.outputsStep = event.step;
        break;
      case "diagnostic":
        this.#addDiagnostic(event);
        break;
      case "policy-violation":
        this.violations.push(event);
        break;
      case "policy-remediation":
        this.remediations.push(event);
        break;
      case "cancelling":
        this.cancelling = true;
        break;
      case "summary":
        this.summary = event;
        break;
      case "output":
        break;
    }
    return undefined;
  }

  #addDiagnostic(diagnostic: Diagnostic): void {
    const change = diagnostic.urn && this.find(diagnostic.urn);
    const isProblem = diagnostic.severity === "warning" || diagnostic.severity === "error";
    if (!diagnostic.ephemeral && isProblem) this.diagnostics.push(diagnostic);
    if (diagnostic.ephemeral && change) change.status = diagnostic.message;
  }

  #changeFor(step: StepInfo): ResourceChange {
    const op = overallOp(step);
    const oldUrn = step.old?.urn ?? step.urn;
    const known = this.#replacements.get(oldUrn) ?? this.find(step.urn);
    const isPart = isReplacement(op) || !step.logical;
    if (known && isReplacement(known.op) && isPart) {
      if (step.new && step.urn !== known.urn) this.#rename(known, step);
      return known;
    }
    const change: ResourceChange = {
      urn: step.urn,
      type: step.type,
      name: urnName(step.urn),
      op,
      step,
      isRefresh: step.op === "refresh",
      running: new Map(),
      elapsedMs: 0,
      runningSince: 0,
    };
    this.changes.push(change);
    this.#latestByUrn.set(step.urn, change);
    if (isReplacement(op)) this.#replacements.set(oldUrn, change);
    return change;
  }

  #rename(change: ResourceChange, { urn, type }: StepInfo): void {
    this.#latestByUrn.delete(change.urn);
    this.#latestByUrn.set(urn, Object.assign(change, { urn, type, name: urnName(urn) }));
  }

  #start(step: StepInfo): ResourceChange {
    const change = this.#changeFor(step);
    if (change.running.size === 0) change.runningSince = this.now();
    change.running.set(step.id, step.op);
    this.#byRunningStep.set(step.id, change);
    if (isReplacement(step.op) || (step.new && !change.step.new)) change.step = step;
    return change;
  }

  #end(step: StepInfo, ending: "step-done" | "step-failed" | "step-skipped"): ResourceChange {
    const change = this.#byRunningStep.get(step.id) ?? this.#start(step);
    this.#byRunningStep.delete(step.id);
    change.running.delete(step.id);
    if (change.running.size === 0) change.elapsedMs += this.now() - change.runningSince;
    change.status = undefined;
    if (change.step.id === step.id) change.step = step;
    if (ending === "step-failed") change.failedOp = step.op;
    else if (ending === "step-skipped") change.skippedOp = step.op;
    else if (step.refreshResult) change.op = step.refreshResult;
    else if (step.op === "create-replacement") Object.assign(change, { replaced: true, replacement: step.new });
    else if (step.op === "delete-replaced" && step.deleteBeforeReplace) change.originalDeleted = true;
    return change;
  }
}
