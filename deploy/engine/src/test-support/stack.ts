import { setImmediate } from "node:timers/promises";
import { urnName } from "@purlin/protocol/urn";
import { checkIntegrity, EMPTY_SNAPSHOT, isProvider, replay, type StateChange } from "@purlin/state/snapshot";
import { runDeployment } from "../deployment.js";
import type { EngineEvent } from "../events.js";
import type { DeploymentOptions } from "../options.js";
import { Cloud } from "./cloud.js";
import { ITEM, runnerOf, type TestProgram } from "./program.js";

export type Flags = Partial<DeploymentOptions>;
export type Outcome = Awaited<ReturnType<TestStack["run"]>>;

export const urnOf = (name: string, type = ITEM) => `urn:pulumi:dev::proj::${type}::${name}`;

/** A stack on the real engine, with its journal in memory. It throws if any prefix of a journal is invalid. */
export class TestStack {
  readonly cloud = new Cloud();
  snapshot = EMPTY_SNAPSHOT;
  /** Of the run in progress, or the last one. */
  journal: StateChange[] = [];
  /** How much of the journal would survive a crash. */
  durable = 0;
  syncs = 0;
  checksEveryPrefix = true;

  up(program: TestProgram, flags: Flags = {}) {
    return this.run({ kind: "update", program: runnerOf(program), ...flags });
  }

  preview(program: TestProgram, flags: Flags = {}) {
    return this.up(program, { ...flags, dryRun: true });
  }

  destroy(flags: Flags = {}) {
    return this.run({ kind: "destroy", ...flags });
  }

  refresh(flags: Flags = {}) {
    return this.run({ kind: "refresh", ...flags });
  }

  /** The live resource of that name. */
  get(name: string) {
    return this.snapshot.resources.find(({ urn, delete: doomed }) => urnName(urn) === name && !doomed)!;
  }

  /** The IDs in the state, with a "!" after one that waits for deletion. */
  get ids() {
    const objects = this.snapshot.resources.filter((state) => state.custom && !isProvider(state));
    return objects.map((state) => state.id + (state.delete ? "!" : "")).sort();
  }

  get pending() {
    return this.snapshot.pendingOperations.map(({ type, resource }) => `${type} ${urnName(resource.urn)}`);
  }

  async run(flags: Flags) {
    const events: EngineEvent[] = [];
    Object.assign(this, { journal: [], durable: 0, syncs: 0 });
    Object.assign(this.cloud, { calls: [], requests: [] });
    const result = await runDeployment({
      kind: "update",
      dryRun: false,
      project: "proj",
      stack: "dev",
      organization: "organization",
      programDir: "/",
      config: { values: {}, secretKeys: [] },
      snapshot: this.snapshot,
      plugins: this.cloud,
      killWaitMs: 0,
      journal: {
        note: (change) => void this.journal.push(change),
        record: async (change) => {
          const length = this.journal.push(change);
          this.syncs++;
          await Promise.resolve();
          this.durable = Math.max(this.durable, length);
        },
      },
      ...flags,
      onEvent: (event) => (events.push(event), flags.onEvent?.(event)),
    });
    // Nothing here waits for I/O, and Node frees a closed socket, with the run behind it, only when its loop turns.
    await setImmediate();
    this.#verify();
    this.snapshot = replay(this.snapshot, this.journal);

    const done = events.flatMap((event) => (event.type === "step-done" ? [event.step] : []));
    const shown = done.filter((step) => !step.internal && step.op !== "same" && step.type !== "pulumi:pulumi:Stack");
    const diagnostics = events.filter((event) => event.type === "diagnostic");
    return {
      ...result,
      events,
      calls: this.cloud.calls,
      steps: shown.map((step) => `${step.op} ${urnName(step.urn)}`),
      step: (op: string, name: string) => done.find((step) => step.op === op && urnName(step.urn) === name)!,
      codes: result.errors.map(({ code }) => code),
      errorText: result.errors.map(({ message }) => message).join("\n"),
      warnings: diagnostics.filter(({ severity }) => severity === "warning").map(({ code }) => code),
    };
  }

  #verify() {
    if (this.cloud.running > 0) throw new Error("A provider outlived the run.");
    for (let length = this.checksEveryPrefix ? 1 : this.journal.length; length <= this.journal.length; length++) {
      const [problem] = checkIntegrity(replay(this.snapshot, this.journal.slice(0, length)));
      if (problem) throw new Error(`After ${length} records: ${problem.message}`);
    }
  }
}

export async function deployed(program: TestProgram, flags: Flags = {}) {
  const stack = new TestStack();
  const { outcome, errorText } = await stack.up(program, flags);
  if (outcome !== "succeeded") throw new Error(errorText);
  return stack;
}
