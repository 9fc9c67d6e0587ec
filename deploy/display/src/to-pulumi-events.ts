import { ROOT_STACK_TYPE } from "@purlin/protocol/urn";
import { SECRET_SIGNATURE, SIGNATURE_KEY, toJson } from "@purlin/protocol/values";
import type { JsonValue, PropertyMap, Secret } from "@purlin/protocol/values";
import { MASK, spreadSecrets, withSecretsSpread } from "./masking.js";
import type { Diagnostic, DisplayOptions, EngineEvent, EventOf, RunInfo, StepInfo } from "./model.js";
import { withoutColour } from "./printable.js";
import type * as Pulumi from "./pulumi-events.js";

type Payload = Omit<Pulumi.EngineEvent, "sequence" | "timestamp">;

const NO_COLOUR = "never";

function blinded(): JsonValue {
  return { [SIGNATURE_KEY]: SECRET_SIGNATURE, ciphertext: MASK };
}

function inTheClear(secret: Secret): JsonValue {
  return { [SIGNATURE_KEY]: SECRET_SIGNATURE, plaintext: JSON.stringify(toJson(secret.value, inTheClear)) };
}

export function diagnosticPrefix({ severity }: Diagnostic): string {
  return severity === "info" ? "" : `${severity}: `;
}

export function messageLine(message: string): string {
  return withoutColour(message.endsWith("\n") ? message : `${message}\n`);
}

function policyFields(event: EventOf<"policy-violation" | "policy-remediation">): Pulumi.PolicyEventBase {
  const { urn, policyName, packName, packVersion = "" } = event;
  const pack = { policyPackName: packName, policyPackVersion: packVersion, policyPackVersionTag: packVersion };
  return { resourceUrn: urn, color: NO_COLOUR, policyName, ...pack };
}

/** A component's outputs come in an event of their own. Only then is it known which of the old ones are now secret. */
function awaitsOutputs(step: StepInfo): boolean {
  return step.new?.custom === false && step.op !== "refresh";
}

/** Turns the events of one run into Pulumi's. Sends the prelude at once. */
export class PulumiEventConverter {
  #sequence = 0;
  readonly #policyPacks = new Map<string, string>();

  constructor(
    readonly run: RunInfo,
    readonly options: DisplayOptions,
    readonly send: (event: Pulumi.EngineEvent) => void,
  ) {
    this.#emit({ preludeEvent: { config: { ...run.config } } });
  }

  onEvent(event: EngineEvent): void {
    const payload = this.#convert(event);
    if (payload) this.#emit(payload);
    if (event.type === "summary") this.#emit({ cancelEvent: {} });
  }

  #emit(payload: Payload): void {
    this.send({ sequence: this.#sequence++, timestamp: Math.floor(Date.now() / 1000), ...payload });
  }

  #convert(event: EngineEvent): Payload | undefined {
    if ("step" in event) return event.step.internal ? undefined : this.#convertStep(event);
    if ("packName" in event) this.#policyPacks.set(event.packName, event.packVersion ?? "");
    switch (event.type) {
      case "diagnostic": {
        if (event.severity === "debug" && !this.options.debug) return undefined;
        const { urn, severity, ephemeral, streamId: streamID } = event;
        const [prefix, message] = [diagnosticPrefix(event) || undefined, messageLine(event.message)];
        return { diagnosticEvent: { urn, prefix, message, color: NO_COLOUR, severity, streamID, ephemeral } };
      }
      case "output": {
        const severity = event.stream === "stderr" ? "info#err" : "info";
        return { diagnosticEvent: { message: messageLine(event.text), color: NO_COLOUR, severity } };
      }
      case "policy-violation": {
        const { enforcementLevel, severity, message } = event;
        return { policyEvent: { ...policyFields(event), message: messageLine(message), enforcementLevel, severity } };
      }
      case "policy-remediation": {
        const [before = {}, after = {}] = spreadSecrets([event.before], [event.after]).map((map) => this.#json(map));
        return { policyRemediationEvent: { ...policyFields(event), before, after } };
      }
      case "summary":
        return { summaryEvent: this.#summary(event) };
      case "cancelling":
        return undefined;
    }
  }

  #summary({ durationMs, changes, outcome }: EventOf<"summary">): Pulumi.SummaryEvent {
    return {
      maybeCorrupt: false,
      durationSeconds: Math.ceil(durationMs / 1000),
      resourceChanges: { ...changes },
      PolicyPacks: Object.fromEntries(this.#policyPacks),
      isPreview: this.run.dryRun,
      result: outcome === "cancelled" ? "canceled" : outcome,
    };
  }

  #convertStep(event: Extract<EngineEvent, { step: StepInfo }>): Payload | undefined {
    // Pulumi has no event for it, and it is neither done nor failed.
    if (event.type === "step-skipped") return undefined;
    const isEarly = event.type !== "outputs" && awaitsOutputs(event.step);
    if (isEarly && event.type === "step-done") return undefined;
    const isSuppressed = this.options.suppressOutputs === true && event.step.type === ROOT_STACK_TYPE;
    const metadata = this.#metadata(withSecretsSpread(event.step), isEarly || isSuppressed);
    if (event.type === "step-failed")
      return { resOpFailedEvent: { metadata, status: Number(event.partial), steps: 0 } };
    const body = { metadata, planning: this.run.dryRun || undefined };
    return event.type === "step-start" ? { resourcePreEvent: body } : { resOutputsEvent: body };
  }

  #metadata(step: StepInfo, hideOutputs: boolean): Pulumi.StepEventMetadata {
    const diffs = Object.entries(step.detailedDiff ?? {}).map(([path, { kind, inputDiff }]) => {
      return [path, { diffKind: kind as Pulumi.DiffKind, inputDiff }] as const;
    });
    return {
      op: step.refreshResult ?? step.op,
      urn: step.urn,
      type: step.type,
      old: step.old && this.#state(step.old, hideOutputs),
      new: step.new && this.#state(step.new, hideOutputs),
      keys: step.replaceKeys?.slice(),
      diffs: step.diffs?.slice(),
      detailedDiff: step.detailedDiff && Object.fromEntries(diffs),
      logical: step.logical || undefined,
      provider: step.provider ?? "",
    };
  }

  #state(state: NonNullable<StepInfo["old"]>, hideOutputs: boolean): Pulumi.StepEventStateMetadata {
    return {
      type: state.type,
      urn: state.urn,
      custom: state.custom || undefined,
      delete: state.delete || undefined,
      id: state.id ?? "",
      parent: state.parent ?? "",
      protect: state.protect || undefined,
      taint: state.taint || undefined,
      external: state.external || undefined,
      retainOnDelete: state.retainOnDelete || undefined,
      inputs: this.#json(state.inputs),
      outputs: hideOutputs ? {} : this.#json(state.outputs),
      provider: state.provider ?? "",
      initErrors: state.initErrors?.slice(),
    };
  }

  #json(map: PropertyMap): Pulumi.JsonObject {
    return toJson(map, this.options.showSecrets ? inTheClear : blinded) as Pulumi.JsonObject;
  }
}
