import { urnName } from "@purlin/protocol/urn";
import { containsUnknown } from "@purlin/protocol/values";
import { isProvider, referencesOf, replay, type ResourceState, type Snapshot } from "@purlin/state/snapshot";
import fc from "fast-check";
import { expect } from "vitest";
import type { Fault } from "./cloud.js";
import { runnerOf } from "./program.js";
import {
  globOf,
  programOf,
  randomProgram,
  randomRound,
  type RandomProgram,
  type RandomRound,
} from "./random-programs.js";
import { TestStack, type Flags } from "./stack.js";

const EXPECTED_ERRORS = [
  "program/failed",
  "provider/failed",
  "provider/not-ready",
  "provider/unknown-outcome",
  "engine/protected",
  "engine/excluded-delete",
  "engine/unknown-urn",
  "engine/dependency-cycle",
  "engine/untargeted-delete",
  "engine/untargeted-dependency",
  "engine/untargeted-provider",
];

const isObject = (state: ResourceState) => state.custom && !isProvider(state);
const configOf = ({ region }: RandomProgram) => ({ values: region ? { "lab:region": region } : {}, secretKeys: [] });

/** One stack, driven through random rounds while the cloud is held against the state. */
class Sequence {
  readonly stack = new TestStack();
  /** Objects that the state may let go of: those that are retained, or deleted with another. */
  readonly #releasable = new Set<string>();
  readonly #retainedSlots = new Set<string>();
  /** A throw inside a provider call would pass for the provider's own failure. */
  readonly #complaints: string[] = [];

  async play(round: RandomRound) {
    const { stack } = this;
    this.#noteRetained(round.program);
    const vanishing = [...stack.cloud.objects].find(([, { name }]) => name.startsWith(`r${round.vanishes}`));
    if (vanishing) stack.cloud.objects.delete(vanishing[0]);

    const flags: Flags = {
      kind: round.kind,
      program: round.kind === "update" ? runnerOf(programOf(round.program, round.throwsAfter)) : undefined,
      config: configOf(round.program),
      targets: round.targets?.map(globOf),
      excludes: round.excludes?.map(globOf),
      replace: round.replace?.map(globOf),
      targetDependents: round.dependents,
      excludeDependents: round.dependents,
      refresh: round.refresh,
      continueOnError: round.continueOnError,
      parallel: round.parallel,
    };
    const isUndisturbed = round.faults.length === 0 && round.kind !== "refresh";
    const preview =
      round.withPlan && isUndisturbed ? await stack.run({ ...flags, dryRun: true, savePlan: true }) : undefined;
    // A provider with unknown settings cannot be asked what would replace a resource, so its plan may fall short.
    const isGuess = preview?.snapshot.resources.some((state) => isProvider(state) && containsUnknown(state.inputs));
    const expectedErrors = isGuess ? [...EXPECTED_ERRORS, "engine/plan-violation"] : EXPECTED_ERRORS;
    const before = stack.snapshot;
    const result = await this.#run({ ...flags, plan: preview?.plan }, round);

    expect(
      result.codes.filter((code) => !expectedErrors.includes(code!)),
      result.errorText,
    ).toEqual([]);
    const deletes = result.events.flatMap((event) =>
      event.type === "step-start" && event.step.op === "delete" ? [event.step.old!] : [],
    );
    if (round.kind === "update" && round.throwsAfter !== undefined)
      expect(deletes.filter((old) => !old.delete)).toEqual([]);
    for (const { id, urn } of before.resources.filter((state) => state.protect && !state.delete)) {
      if (round.kind === "destroy") expect(result.calls, urn).not.toContain(`delete ${id}`);
    }
    await this.#settleInterruptedCreates();
  }

  async converge(last: RandomProgram) {
    const { stack } = this;
    this.#noteRetained(last);
    const unprotected = stack.snapshot.resources.map((state) => ({ ...state, protect: false }));
    stack.snapshot = { ...stack.snapshot, resources: unprotected };
    const program = { ...last, resources: last.resources.map((spec) => ({ ...spec, protect: undefined })) };
    const flags: Flags = { kind: "update", program: runnerOf(programOf(program)), config: configOf(program) };

    expect((await this.#run({ ...flags, refresh: true })).errorText).toBe("");
    const leftovers = stack.snapshot.resources.filter(
      (state) => state.delete || state.pendingReplacement || state.initErrors,
    );
    expect([leftovers, stack.pending]).toEqual([[], []]);
    expect(stack.ids.filter((id) => !stack.cloud.objects.has(id))).toEqual([]);

    expect(await this.#run(flags)).toMatchObject({ outcome: "succeeded", steps: [], calls: [] });
    expect(stack.journal).toEqual([]);

    const { resources } = stack.snapshot;
    const { calls, errorText } = await this.#run({ kind: "destroy" });
    expect([errorText, stack.snapshot.resources]).toEqual(["", []]);
    const turnOf = (urn: string) => calls.indexOf(`delete ${resources.find((state) => state.urn === urn)!.id}`);
    for (const state of resources) {
      const tooEarly = referencesOf(state).filter(({ urn }) => turnOf(urn) >= 0 && turnOf(urn) < turnOf(state.urn));
      expect(tooEarly, state.urn).toEqual([]);
    }
    expect([...stack.cloud.objects.keys()].filter((id) => !this.#releasable.has(id))).toEqual([]);
  }

  #noteRetained({ resources }: RandomProgram) {
    if (resources.some((spec) => spec.retainOnDelete))
      for (const index of resources.keys()) this.#retainedSlots.add(`r${index}`);
  }

  async #run(flags: Flags, { faults = [], interruption }: Partial<RandomRound> = {}) {
    const { stack } = this;
    const base = stack.snapshot;
    const interrupt = new AbortController();
    const faultsByNumber = new Map(faults as [number, Fault][]);
    stack.cloud.faultOf = (call) => {
      const fault = faultsByNumber.get(stack.cloud.calls.length - 1);
      return fault === "partial" && call.startsWith("delete") ? "error" : fault;
    };
    stack.cloud.onChange = () => {
      this.#requireAllKnown(replay(base, stack.journal.slice(0, stack.durable)), base);
      if (interruption && stack.cloud.calls.length > interruption[0]) interrupt.abort();
    };
    const result = await stack.run({ ...flags, [interruption?.[1] ?? "signal"]: interrupt.signal });
    expect(result.snapshot).toEqual(stack.snapshot);
    this.#requireAllKnown(stack.snapshot, base);
    expect(this.#complaints).toEqual([]);
    return result;
  }

  #requireAllKnown({ resources, pendingOperations }: Snapshot, base: Snapshot) {
    const recorded = this.stack.journal.flatMap((change) => ("resource" in change ? [change.resource] : []));
    for (const state of [...base.resources, ...recorded]) {
      if (state.id && (state.retainOnDelete || state.deletedWith)) this.#releasable.add(state.id);
    }
    for (const [id, { name }] of this.stack.cloud.objects) {
      if (this.#retainedSlots.has(name.slice(0, 2))) this.#releasable.add(id);
      const isPending = pendingOperations.some(
        ({ type, resource }) => type === "creating" && urnName(resource.urn) === name,
      );
      const isListed = resources.some((state) => state.id === id && !state.pendingReplacement);
      if (!isListed && !isPending && !this.#releasable.has(id)) this.#complaints.push(`${id} is forgotten`);
    }
  }

  /** As a user would: adopt what the cloud has and the state lacks, and forget the rest. */
  async #settleInterruptedCreates() {
    const { stack } = this;
    if (stack.pending.length === 0) return;
    const known = new Set(stack.snapshot.resources.filter(isObject).map(({ id }) => id));
    const strays = [...stack.cloud.objects].filter(([id]) => !known.has(id) && !this.#releasable.has(id));
    const importPendingCreates = strays.map(([id, { name }]) => {
      const { resource } = stack.snapshot.pendingOperations.find(
        (op) => op.type === "creating" && urnName(op.resource.urn) === name,
      )!;
      return { urn: resource.urn, id };
    });
    const { errorText } = await this.#run({ kind: "refresh", importPendingCreates, clearPendingCreates: true });
    expect([errorText, stack.pending]).toEqual(["", []]);
  }
}

export function checkRandomSequences(numRuns: number, seed: number) {
  const rounds = fc.array(randomRound, { minLength: 2, maxLength: 5 });
  const property = fc.asyncProperty(randomProgram, rounds, randomProgram, async (first, middle, last) => {
    const sequence = new Sequence();
    await sequence.play({ kind: "update", program: first, faults: [], parallel: 64 } as unknown as RandomRound);
    for (const round of middle) await sequence.play(round);
    await sequence.converge(last);
  });
  return fc.assert(property, { numRuns, seed, unbiased: true });
}
