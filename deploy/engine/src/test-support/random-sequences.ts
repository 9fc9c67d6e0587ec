import { containsUnknown } from "@purlin/protocol/values";
import { isProvider, referencesOf, replay, type ResourceState } from "@purlin/state/snapshot";
import fc from "fast-check";
import { expect } from "vitest";
import { addressIn, Audit } from "./audit.js";
import type { Fault } from "./cloud.js";
import { runnerOf } from "./program.js";
import {
  globOf,
  programOf,
  randomIdRule,
  randomProgram,
  randomRound,
  type RandomProgram,
  type RandomRound,
} from "./random-programs.js";
import { TestStack, type Flags, type Outcome } from "./stack.js";

const EXPECTED_ERRORS = [
  "program/failed",
  "provider/failed",
  "provider/not-ready",
  "provider/unknown-outcome",
  "engine/protected",
  "engine/preview-failed",
  "engine/excluded-delete",
  "engine/unknown-urn",
  "engine/not-found",
  "engine/import-replacement",
  "engine/object-lost",
  "engine/shared-object",
  "engine/dependency-cycle",
  "engine/untargeted-delete",
  "engine/untargeted-dependency",
  "engine/untargeted-provider",
  "engine/untargeted-replace",
];

const configOf = ({ region }: RandomProgram) => ({ values: region ? { "lab:region": region } : {}, secretKeys: [] });

export const sequences = fc.record({
  namedType: randomIdRule,
  first: randomProgram,
  middle: fc.array(randomRound, { minLength: 2, maxLength: 5 }),
  last: randomProgram,
});
type RandomSequence = typeof sequences extends fc.Arbitrary<infer Value> ? Value : never;

/** One stack, driven through random rounds while the cloud is held against the state. */
export class Sequence {
  readonly stack = new TestStack();
  readonly #audit = new Audit(this.stack);

  constructor(readonly namedType: string) {}

  static async playAll({ namedType, first, middle, last }: RandomSequence) {
    const sequence = new Sequence(namedType);
    await sequence.play({ kind: "update", program: first, faults: [], parallel: 64 } as unknown as RandomRound);
    for (const round of middle) await sequence.play(round);
    await sequence.converge(last);
  }

  async play(round: RandomRound) {
    const { stack } = this;
    this.#audit.loseObjectOf(`r${round.vanishes}`);
    if (round.kind === "update") this.#noteRetained(round.program);

    const flags: Flags = {
      kind: round.kind,
      program:
        round.kind === "update" ? runnerOf(programOf(round.program, this.namedType, round.throwsAfter)) : undefined,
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
    // Nor does a preview see into an `apply`.
    const isPartial = round.program.resources.some(({ inApplyOf }) => inApplyOf !== undefined);
    const expectedErrors = isGuess || isPartial ? [...EXPECTED_ERRORS, "engine/plan-violation"] : EXPECTED_ERRORS;
    // One whose object another create has written over has nothing left to protect.
    const guarded = stack.snapshot.resources.filter(
      (state) => state.protect && !state.delete && stack.cloud.objects.get(addressIn(state))?.id === state.id,
    );
    const foresee = await this.#lookAhead(flags, round);
    const result = await this.#run({ ...flags, plan: preview?.plan, foresee }, round);

    expect(
      result.codes.filter((code) => !expectedErrors.includes(code!)),
      result.errorText,
    ).toEqual([]);
    const deletes = result.events.flatMap((event) =>
      event.type === "step-start" && event.step.op === "delete" ? [event.step.old!] : [],
    );
    const dropped = deletes.filter((old) => !old.delete);
    if (round.kind === "update" && round.throwsAfter !== undefined) expect(dropped).toEqual([]);
    for (const kept of guarded) {
      if (round.kind === "destroy") expect(result.calls, kept.urn).not.toContain(`delete ${addressIn(kept)}`);
    }
    await this.#settleInterruptedCreates();
  }

  async converge(last: RandomProgram) {
    const { stack } = this;
    this.#noteRetained(last);
    const unprotected = stack.snapshot.resources.map((state) => ({ ...state, protect: false }));
    stack.snapshot = { ...stack.snapshot, resources: unprotected };
    const program = {
      ...last,
      resources: last.resources.map((spec) => ({ ...spec, protect: undefined, adopts: undefined })),
    };
    const flags: Flags = {
      kind: "update",
      program: runnerOf(programOf(program, this.namedType)),
      config: configOf(program),
    };

    const { errors } = await this.#run({ ...flags, refresh: true });
    if (errors.length > 0) {
      this.#letGoOfSharedObjects(errors);
      expect((await this.#run(flags)).errorText).toBe("");
    }
    const leftovers = stack.snapshot.resources.filter(
      (state) => state.delete || state.pendingReplacement || state.initErrors,
    );
    expect([leftovers, stack.pending]).toEqual([[], []]);
    expect(this.#audit.missing()).toEqual([]);

    expect(await this.#run(flags)).toMatchObject({ outcome: "succeeded", steps: [], calls: [] });
    expect(stack.journal).toEqual([]);

    const { resources } = stack.snapshot;
    const { calls, errorText } = await this.#run({ kind: "destroy" });
    expect([errorText, stack.snapshot.resources]).toEqual(["", []]);
    const turnOf = (urn: string) => calls.indexOf(`delete ${addressIn(resources.find((state) => state.urn === urn)!)}`);
    for (const state of resources) {
      const tooEarly = referencesOf(state).filter(({ urn }) => turnOf(urn) >= 0 && turnOf(urn) < turnOf(state.urn));
      expect(tooEarly, state.urn).toEqual([]);
    }
  }

  /** Only a preview can tell an early delete of a new `protect`. Other rounds go without one, as under `--client`. */
  async #lookAhead(flags: Flags, { kind, program }: RandomRound): Promise<Flags["foresee"]> {
    if (kind !== "update" || !program.resources.some(({ protect }) => protect)) return undefined;
    const { preview } = await this.stack.run({ ...flags, dryRun: true });
    return async () => preview;
  }

  /** As a user would. A run may stop over two resources only when they really have one object. */
  #letGoOfSharedObjects(errors: Outcome["errors"]) {
    const { snapshot } = this.stack;
    const isShared = (state: ResourceState) =>
      snapshot.resources.some((other) => other !== state && addressIn(other) === addressIn(state));
    const named = snapshot.resources.filter((state) => isShared(state) && errors.some(({ urn }) => urn === state.urn));
    for (const { code, urn, message } of errors) {
      expect([code, named.some((state) => state.urn === urn)], message).toEqual(["engine/shared-object", true]);
    }
    const resources = snapshot.resources.map((state) =>
      named.includes(state) ? { ...state, retainOnDelete: true } : state,
    );
    this.stack.snapshot = { ...snapshot, resources };
  }

  #noteRetained({ resources }: RandomProgram) {
    for (const [index, spec] of resources.entries()) if (spec.retainOnDelete) this.#audit.noteRetained(`r${index}`);
  }

  async #run(flags: Flags, { faults = [], interruption }: Partial<RandomRound> = {}) {
    const { stack } = this;
    const base = stack.snapshot;
    if (flags.kind === "update") stack.cloud.lastMade.clear();
    const interrupt = new AbortController();
    const faultsByNumber = new Map(faults as [number, Fault][]);
    stack.cloud.faultOf = (call) => {
      const fault = faultsByNumber.get(stack.cloud.calls.length - 1);
      return fault === "partial" && call.startsWith("delete") ? "error" : fault;
    };
    stack.cloud.onChange = () => {
      this.#audit.noteForgotten(replay(base, stack.journal.slice(0, stack.durable)), base);
      if (interruption && stack.cloud.calls.length > interruption[0]) interrupt.abort();
    };
    const result = await stack.run({
      ...flags,
      [interruption?.[1] ?? "signal"]: interrupt.signal,
    });
    expect(result.snapshot).toEqual(stack.snapshot);
    this.#audit.afterRun(base, result, interruption?.[1] === "killSignal" && interrupt.signal.aborted);
    expect(this.#audit.complaints).toEqual([]);
    return result;
  }

  /** As a user would: adopt what the cloud has and the state lacks, and forget the rest. */
  async #settleInterruptedCreates() {
    const { stack } = this;
    if (stack.pending.length === 0) return;
    const importPendingCreates = this.#audit.interruptedCreates();
    const { errorText } = await this.#run({ kind: "refresh", importPendingCreates, clearPendingCreates: true });
    expect([errorText, stack.pending]).toEqual(["", []]);
  }
}

export function checkRandomSequences(numRuns: number, seed: number) {
  const property = fc.asyncProperty(sequences, (sequence) => Sequence.playAll(sequence));
  return fc.assert(property, { numRuns, seed, unbiased: true });
}
