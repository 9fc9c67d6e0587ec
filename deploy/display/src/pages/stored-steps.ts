// Pulumi's events name a step by its URN and op alone. This pairs each start with its end again.
import { STEP_OPS, type DetailedDiff, type DiffKind } from "@purlin/engine/events";
import type { Urn } from "@purlin/protocol/urn";
import type { JsonObject } from "@purlin/support";
import type { EngineEvent, StepInfo, StepOp } from "../model.js";
import { isDefaultProvider } from "./saved-resources.js";
import { asObject, asResource, asText, asTexts } from "./stored-json.js";

type Replacement = Pick<StepInfo, "reasons" | "deleteBeforeReplace">;

const REPLACING: readonly unknown[] = ["replace", "create-replacement", "delete-replaced"];
const HALVES: readonly StepOp[] = ["create-replacement", "delete-replaced", "discard-replaced"];

function detailedDiffOf(json: unknown): DetailedDiff {
  const entries = Object.entries(asObject(json)).map(([path, diff]) => {
    const { diffKind, inputDiff } = asObject(diff);
    return [path, { kind: asText(diffKind) as DiffKind, inputDiff: inputDiff === true }] as const;
  });
  return Object.fromEntries(entries);
}

/** By URN. A delete that comes first is known to be half of a replacement only from the steps after it. */
function findReplacements(starts: readonly JsonObject[]): Map<unknown, Replacement> {
  const deleted = new Set<unknown>();
  const replacements = new Map<unknown, Replacement>();
  for (const { op, urn, keys } of starts) {
    if (op === "delete-replaced") deleted.add(urn);
    if (op !== "replace" && op !== "create-replacement") continue;
    if (replacements.has(urn)) continue;
    const paths = asTexts(keys);
    const reasons = paths.length > 0 ? [{ kind: "properties", paths } as const] : [];
    replacements.set(urn, { reasons, deleteBeforeReplace: deleted.has(urn) });
  }
  return replacements;
}

/** No provider works on these, and no event need follow their start. */
function endsAtOnce(step: StepInfo): boolean {
  return step.op === "replace" || (step.new?.custom === false && step.op !== "refresh");
}

export class StoredSteps {
  readonly #replacements: Map<unknown, Replacement>;
  readonly #running = new Map<string, StepInfo[]>();
  #count = 0;

  /** `starts` has the metadata of every step that has started. */
  constructor(starts: readonly JsonObject[]) {
    this.#replacements = findReplacements(starts);
  }

  get unfinished(): StepInfo[] {
    return [...this.#running.values()].flat();
  }

  start(metadata: JsonObject): EngineEvent[] {
    const step = this.#read(metadata);
    if (!step) return [];
    const started = { type: "step-start", step } as const;
    if (endsAtOnce(step)) return [started, { type: "step-done", step }];
    const key = `${step.op} ${step.urn}`;
    this.#running.set(key, [...(this.#running.get(key) ?? []), step]);
    return [started];
  }

  finish(metadata: JsonObject): EngineEvent[] {
    const step = this.#read(metadata);
    if (!step) return [];
    const started = this.#take(step);
    if (!started) return step.new?.custom === false ? [{ type: "outputs", step }] : [];
    if (started.op !== "refresh") return [{ type: "step-done", step: { ...step, id: started.id } }];
    const refreshResult = step.op === "update" || step.op === "delete" ? step.op : "same";
    const found = refreshResult === "delete" ? undefined : step.new;
    return [{ type: "step-done", step: { ...step, id: started.id, op: "refresh", refreshResult, new: found } }];
  }

  fail(metadata: JsonObject, partial: boolean): EngineEvent[] {
    const step = this.#read(metadata);
    return step ? [{ type: "step-failed", step: this.#take(step) ?? step, partial }] : [];
  }

  /** A refresh ends under the op of what it found. */
  #take({ op, urn }: StepInfo): StepInfo | undefined {
    return this.#running.get(`${op} ${urn}`)?.shift() ?? this.#running.get(`refresh ${urn}`)?.shift();
  }

  #read(metadata: JsonObject): StepInfo | undefined {
    const op = STEP_OPS.find((known) => known === metadata.op);
    if (!op) return undefined;
    const identity = { urn: asText(metadata.urn) as Urn, type: asText(metadata.type) };
    return {
      ...identity,
      ...(REPLACING.includes(op) && this.#replacements.get(identity.urn)),
      id: this.#count++,
      op,
      old: metadata.old ? asResource(metadata.old) : undefined,
      new: metadata.new ? asResource(metadata.new) : undefined,
      logical: !HALVES.includes(op),
      internal: isDefaultProvider(identity),
      diffs: asTexts(metadata.diffs),
      detailedDiff: detailedDiffOf(metadata.detailedDiff),
    };
  }
}
