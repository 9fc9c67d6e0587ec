import { Masker } from "@purlin/protocol/masking";
import { isRpcError } from "@purlin/protocol/rpc";
import type { Urn } from "@purlin/protocol/urn";
import { isUserError, messageOf } from "@purlin/support";
import type { ChangeCounts, Diagnostic, EngineEvent, Outcome, StepInfo, StepOp } from "../events.js";
import type { DeploymentOptions, OutputSink } from "../options.js";
import { UnknownOutcome } from "../providers/errors.js";
import { configSecrets } from "../secrets/config-secrets.js";
import { shownStep } from "../secrets/shown-steps.js";
import { Tracer } from "../secrets/tracer.js";
import { Halt, type Control } from "./control.js";
import { Tally } from "./tally.js";
import { LineMasker } from "./line-masker.js";
import { LogStreams } from "./log-streams.js";

type StepEvent = Extract<EngineEvent, { step: StepInfo }>;

const NOT_CHANGES: readonly string[] = ["same", "read", "read-replacement", "discard"] satisfies StepOp[];

/** The one way out for events, so that all text is masked and every step is counted. */
export class Reporter {
  readonly masker = new Masker((text) => this.tracer.isPublic(text));
  readonly tracer: Tracer;
  readonly errors: Diagnostic[] = [];
  readonly #options: DeploymentOptions;
  readonly #tally: Tally;
  readonly #control: Control;
  readonly #reported = new Set<unknown>();
  readonly #outputs: LineMasker[] = [];
  readonly #logStreams = new LogStreams(this.masker, (masked) => this.#tell(masked));
  readonly #started = performance.now();
  /** Steps that a run takes before it may write are lost if it never may, so they are not told until then. */
  #heldSteps: StepEvent[] | undefined = [];
  #nextStepId = 1;
  #closed = false;
  #pluginsAreEnding = false;

  constructor(options: DeploymentOptions, control: Control) {
    this.#options = options;
    this.#tally = new Tally(options.kind);
    this.#control = control;
    this.tracer = new Tracer(options);
    this.masker.learn(configSecrets(options.config));
    this.masker.learnTexts(options.config.ambientSecrets ?? []);
  }

  get changes(): ChangeCounts {
    return this.#tally.counts(this.#control.failed || this.#control.cancelled);
  }

  get hasChanges(): boolean {
    return Object.keys(this.changes).some((op) => !NOT_CHANGES.includes(op));
  }

  emit(event: EngineEvent): void {
    if (this.#closed) return;
    try {
      this.#options.onEvent?.(this.#shown(event));
    } catch (error) {
      // Thrown into a step, it would lose the result of a provider's call.
      this.#control.bug ??= error;
      this.#control.failed = true;
      this.#control.stop();
    }
  }

  #shown(event: EngineEvent): EngineEvent {
    if ("step" in event) return { ...event, step: shownStep(event.step, this.tracer) };
    if (event.type !== "policy-remediation") return event;
    return { ...event, after: this.tracer.markProperties(event.after) };
  }

  log(diagnostic: Diagnostic): void {
    if (diagnostic.streamId) this.#logStreams.add(diagnostic);
    else this.#tell({ ...diagnostic, message: this.masker.mask(diagnostic.message) });
  }

  #tell(masked: Diagnostic): void {
    if (masked.severity === "error" && !this.#closed) this.errors.push(masked);
    this.emit({ type: "diagnostic", ...masked });
  }

  warn(code: string, message: string, urn?: Urn): void {
    this.log({ severity: "warning", code, message, urn });
  }

  /** A failed run ends its plugins, such as one that still constructs a component. That is no further error. */
  expectPluginsToEnd(): void {
    this.#pluginsAreEnding = this.#control.failed && !this.#control.killed;
  }

  /** Fails the run without stopping it. An error that many resources share is told once. */
  fail(error: unknown, urn?: Urn): void {
    if (error instanceof Halt || this.#reported.has(error)) return;
    if (this.#pluginsAreEnding && error instanceof UnknownOutcome) return;
    this.#reported.add(error);
    this.#control.failed = true;
    if (isUserError(error)) this.log({ severity: "error", code: error.code, message: error.message, urn });
    else if (isRpcError(error)) this.log({ severity: "error", message: error.message, urn });
    else {
      // It is thrown again when the run ends, and printed with its stack.
      if (error instanceof Error) this.#maskInPlace(error);
      this.#control.bug ??= error;
      this.#control.stop();
      this.log({ severity: "error", code: "engine/internal", message: messageOf(error), urn });
    }
  }

  #maskInPlace(error: Error): void {
    for (const field of ["message", "stack"] as const) {
      Reflect.defineProperty(error, field, { value: this.masker.mask(error[field] ?? "") });
    }
  }

  /** Fails the run and stops it. */
  abort(error: unknown, urn?: Urn): void {
    this.fail(error, urn);
    this.#control.stop();
  }

  stepStarted(draft: Omit<StepInfo, "id">): StepInfo {
    const step = { id: this.#nextStepId++, ...draft };
    this.tellStep({ type: "step-start", step });
    return step;
  }

  tellStep(event: StepEvent): void {
    if (this.#heldSteps) {
      this.#heldSteps.push(event);
      return;
    }
    if (event.type === "step-done") this.#tally.add(event.step);
    this.emit(event);
  }

  releaseSteps(): void {
    const held = this.#heldSteps ?? [];
    this.#heldSteps = undefined;
    for (const event of held) this.tellStep(event);
  }

  /** Each process needs its own, since it joins the pieces of a line. */
  outputSink(source: string): OutputSink {
    const open = (stream: "stdout" | "stderr"): LineMasker => {
      return new LineMasker(this.masker, (text) => this.emit({ type: "output", source, stream, text }));
    };
    const streams = { stdout: open("stdout"), stderr: open("stderr") };
    this.#outputs.push(streams.stdout, streams.stderr);
    return (stream, piece) => streams[stream].add(piece);
  }

  close(outcome: Outcome): void {
    for (const lines of this.#outputs) lines.end();
    this.#logStreams.end();
    const durationMs = Math.round(performance.now() - this.#started);
    this.emit({ type: "summary", outcome, changes: this.changes, durationMs });
    this.#closed = true;
  }
}
