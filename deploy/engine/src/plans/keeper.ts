import { hash, randomUUID } from "node:crypto";
import { parseProviderReference, type Urn } from "@purlin/protocol/urn";
import { getProperty } from "@purlin/protocol/values";
import { isProvider, type ResourceState } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";
import type { StepOp } from "../events.js";
import type { DeploymentOptions } from "../options.js";
import { Tracer } from "../secrets/tracer.js";
import { PLAN_FORMAT, PLAN_VERSION, type Plan, type PlannedOptions, type PlannedResource } from "./format.js";
import { changedKeys, fitsPattern, toPattern } from "./patterns.js";

/** Steps that are about to be taken for one resource. A delete has no `next`. */
export interface Intent {
  readonly ops: readonly StepOp[];
  readonly old?: ResourceState;
  readonly next?: ResourceState;
  readonly seed?: Uint8Array;
  readonly deleteFirst?: boolean;
}

/** Holds a run to the plan that it was given, and writes down the plan that it was asked for. */
export class PlanKeeper {
  readonly #options: DeploymentOptions;
  readonly #given: ReadonlyMap<string, PlannedResource> | undefined;
  readonly #stepsLeft = new Map<Urn, StepOp[]>();
  readonly #recorded: Map<Urn, PlannedResource> | undefined;
  /** Knows config and no more, so that it masks an ID alike in the preview and in the update. */
  readonly #tracer: Tracer;
  readonly #nameSeed: string;

  constructor(options: DeploymentOptions) {
    const { plan, project, stack, savePlan } = options;
    if (plan && (plan.project !== project || plan.stack !== stack)) {
      throw violation(`The plan is for the stack ${plan.project}/${plan.stack}, not for ${project}/${stack}.`);
    }
    this.#options = options;
    this.#nameSeed = options.nameSeed ?? randomUUID();
    this.#tracer = new Tracer(options);
    this.#given = plan && new Map(Object.entries(plan.resources));
    this.#recorded = savePlan ? new Map() : undefined;
  }

  seedFor(urn: Urn): Uint8Array {
    const planned = this.#given?.get(urn)?.seed;
    return planned ? Buffer.from(planned, "base64") : hash("sha256", this.#nameSeed + urn, "buffer");
  }

  /** Throws unless the given plan holds all of the intent. */
  admit(given: Intent): void {
    if (!this.#given && !this.#recorded) return;
    const [old, next] = [given.old, given.next].map((state) => state && this.#tracer.withMaskedIds(state));
    const intent = { ...given, old, next };
    const { urn } = (intent.next ?? intent.old)!;
    if (this.#given) this.#enforce(urn, intent, this.#given.get(urn));
    if (this.#recorded && !isNoChange(intent)) this.#recorded.set(urn, extend(this.#recorded.get(urn), intent));
  }

  /** An error for each resource that the plan makes and the program did not register. */
  unmadeCreates(registered: Iterable<Urn>): UserError[] {
    if (!this.#given) return [];
    const urns = new Set<string>(registered);
    return [...this.#given]
      .filter(([urn, { steps }]) => steps.includes("create") && !urns.has(urn))
      .map(([urn]) => violation(`The plan creates ${urn}, which the program no longer has.`));
  }

  recorded(): Plan | undefined {
    if (!this.#recorded) return undefined;
    const { project, stack } = this.#options;
    const resources = [...this.#recorded].sort(([left], [right]) => (left < right ? -1 : 1));
    return { format: PLAN_FORMAT, version: PLAN_VERSION, project, stack, resources: Object.fromEntries(resources) };
  }

  #enforce(urn: Urn, intent: Intent, planned: PlannedResource | undefined): void {
    const { ops, old, next, deleteFirst } = intent;
    const left = this.#stepsLeft.get(urn) ?? [...(planned?.steps ?? [])];
    this.#stepsLeft.set(urn, left);
    // A preview assumes the worst of a value that it does not know, so a lesser step is within the plan.
    for (const op of ops.filter((wanted) => wanted !== "same")) {
      const place = left.findIndex((held) => held === op || (op === "update" && held === "replace"));
      const holds = planned ? `holds only ${planned.steps.join(", ")}` : "holds no change";
      if (place < 0) throw violation(`The step "${op}" is not in the plan, which ${holds} for ${urn}.`);
      left.splice(place, 1);
    }
    if (deleteFirst && !planned?.deleteFirst)
      throw violation(`The plan does not delete ${urn} before its replacement is made.`);

    const changes = ops.some((op) => op !== "same");
    const id = old && idOf(old);
    if (changes && id && !planned?.ids?.includes(id))
      throw violation(`The plan is about another object than ${urn} is now.`);
    if (!next) return;
    if (!fitsPattern(planned?.options ?? (old && optionsOf(old)), optionsOf(next))) {
      throw violation(`The options of ${urn} are not those in the plan.`);
    }
    const strays = changes ? unplannedInputs(planned?.inputs ?? {}, old, next) : [];
    if (strays.length > 0) throw violation(`These inputs of ${urn} are not as in the plan: ${strays.join(", ")}.`);
  }
}

function unplannedInputs(
  patterns: Required<PlannedResource>["inputs"],
  old: ResourceState | undefined,
  next: ResourceState,
): string[] {
  const keys = new Set([...Object.keys(patterns), ...changedKeys(old?.inputs ?? {}, next.inputs)]);
  const fits = (key: string): boolean =>
    Object.hasOwn(patterns, key) && fitsPattern(patterns[key], toPattern(getProperty(next.inputs, key)));
  return [...keys].filter((key) => !fits(key));
}

function isNoChange({ ops, old, next }: Intent): boolean {
  return ops.every((op) => op === "same") && fitsPattern(old && optionsOf(old), next && optionsOf(next));
}

function extend(earlier: PlannedResource | undefined, { ops, old, next, seed, deleteFirst }: Intent): PlannedResource {
  const id = old && idOf(old);
  const ids = new Set([...(earlier?.ids ?? []), ...(id ? [id] : [])]);
  const steps = {
    ...earlier,
    steps: [...(earlier?.steps ?? []), ...ops],
    ids: ids.size > 0 ? [...ids] : undefined,
    deleteFirst: earlier?.deleteFirst || deleteFirst || undefined,
  };
  if (!next) return steps;
  const changed = changedKeys(old?.inputs ?? {}, next.inputs);
  const inputs = Object.fromEntries(changed.map((key) => [key, toPattern(getProperty(next.inputs, key))]));
  return { ...steps, seed: seed && Buffer.from(seed).toString("base64"), inputs, options: optionsOf(next) };
}

/** A provider's ID is the engine's own, and means nothing outside. */
function idOf(state: ResourceState): string | undefined {
  return isProvider(state) ? undefined : state.id;
}

function optionsOf({ protect, retainOnDelete, deletedWith, provider, importID }: ResourceState): PlannedOptions {
  return {
    protect: protect || undefined,
    retainOnDelete: retainOnDelete || undefined,
    deletedWith,
    provider: parseProviderReference(provider ?? "")?.urn,
    import: importID,
  };
}

function violation(problem: string): UserError {
  return new UserError(problem, {
    code: "engine/plan-violation",
    fix: "The program, its config or the state has changed. Make a new plan with `purlin preview --save-plan FILE`.",
  });
}
