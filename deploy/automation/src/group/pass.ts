// One preview, or one real run, of a group's stacks.
import { RunRecord, type EngineEvent, type RunInfo } from "@purlin/display";
import { urnName } from "@purlin/protocol/urn";
import { containsUnknown, type PropertyMap } from "@purlin/protocol/values";
import { isUserError } from "@purlin/support";
import { UserError } from "../error-codes.js";
import {
  runOperation,
  type OperationOptions,
  type OperationResult,
  type PreparedProgram,
} from "../operations/index.js";
import { plannedOutputs } from "../operations/stack-references.js";
import { Edges } from "./edges.js";
import type { Group, Member } from "./group.js";
import type { GroupOptions, GroupResult, PassDisplay, StackRun } from "./model.js";
import { Schedule } from "./schedule.js";
import { WarmUp } from "./warm-up.js";

export interface PassPlan {
  readonly dryRun: boolean;
  /** Who reads whom, as far as is known. An update adds what it finds. */
  readonly reads: Edges<Member>;
  /** The stacks that do not run, with how they fared before. */
  readonly settled: ReadonlyMap<Member, StackRun>;
  /** `unseen` is a preview that only finds the order. A stack's failure then stops none of its readers. */
  readonly showing: "last" | "before-changes" | "unseen";
  readonly optionsFor?: (member: Member, finished: ReadonlyMap<Member, StackRun>) => Partial<OperationOptions>;
}

type Outcome = Pick<StackRun, "status" | "reason" | "record" | "result" | "error">;

const STACKS_AT_ONCE = 16;

export function cycleError(cycle: readonly Member[], fix: string): UserError {
  const [first, ...rest] = cycle.map(({ name }) => name);
  const chain = `${first} reads ${[...rest, first].join(", which reads ")}`;
  return new UserError(`The stacks read each other in a cycle: ${chain}.`, { code: "group/cycle", fix });
}

export function failedRun(member: Member, error: UserError): StackRun {
  return { member, name: member.name, status: "failed", reads: [], reason: error.problem, error };
}

function outcomeOf(result: OperationResult, record: RunRecord | undefined): Outcome {
  const [first] = result.errors;
  const reason = first && (first.urn ? `${urnName(first.urn)}: ${first.message}` : first.message);
  return { status: result.outcome, reason, result, record };
}

function isChangeStarting(event: EngineEvent): boolean {
  if (event.type !== "step-start" || event.step.internal) return false;
  const { op, old, new: next = old } = event.step;
  return op !== "same" && op !== "read" && next?.custom === true;
}

export class Pass {
  /** The first that was found. Its last edge is among the reads, and nothing has waited for it. */
  cycle: UserError | undefined;
  readonly #run: RunInfo;
  readonly #finished: Map<Member, StackRun>;
  readonly #waitsFor: Edges<Member>;
  readonly #schedule: Schedule<Member>;
  readonly #warmUp: WarmUp;
  readonly #display: PassDisplay | undefined;
  /** For each stack that was refused another's outputs, why. */
  readonly #refused = new Map<Member, string>();
  readonly #provisional = new Set<Member>();
  readonly #bugs: unknown[] = [];

  constructor(
    private readonly group: Group,
    private readonly options: GroupOptions,
    private readonly plan: PassPlan,
  ) {
    const { kind } = options.each;
    this.#run = { kind, dryRun: plan.dryRun, stack: group.stackName };
    this.#finished = new Map(plan.settled);
    this.#waitsFor = kind === "destroy" ? plan.reads.reversed() : new Edges(plan.reads.pairs());
    const members = group.members.filter((member) => !plan.settled.has(member));
    const limit = Math.max(1, options.parallelStacks ?? STACKS_AT_ONCE);
    this.#schedule = new Schedule(members, this.#waitsFor, limit, (member) => this.#finish(member));
    this.#warmUp = new WarmUp(kind === "update" && !plan.dryRun ? members : [], this.#waitsFor, limit);
    const shown = { count: members.length, isLast: plan.showing === "last" };
    this.#display = plan.showing === "unseen" ? undefined : options.show?.(this.#run, shown);
  }

  async run(): Promise<GroupResult> {
    await this.#schedule.run();
    const stacks = this.#waitsFor.sorted(this.group.members).map((member) => this.#finished.get(member)!);
    const result = { run: this.#run, stacks };
    await this.#display?.close(result);
    if (this.#bugs.length > 0) throw this.#bugs[0];
    return result;
  }

  /** A bug of ours is thrown once the other stacks have saved their work. */
  async #finish(member: Member): Promise<void> {
    const noteBug = (bug: unknown): Outcome => {
      this.#bugs.push(bug);
      return { status: "failed", reason: "Purlin itself failed." };
    };
    const outcome = await this.#warmUp.use(member, (prepared) => this.#outcomeFor(member, prepared)).catch(noteBug);
    if (outcome.status === "succeeded") this.#warmUp.noteUnderWay(member);
    const reads = this.plan.reads.from(member).map(({ name }) => name);
    const isProvisional = this.#provisional.has(member);
    const stack = { member, name: member.name, reads: reads.sort(), isProvisional, ...outcome };
    this.#finished.set(member, stack);
    try {
      this.#display?.finish(stack);
    } catch (bug) {
      noteBug(bug);
    }
  }

  async #outcomeFor(member: Member, prepared: PreparedProgram | undefined): Promise<Outcome> {
    if (this.options.each.signal?.aborted) return { status: "cancelled", reason: "It had not started." };
    const obstacle = this.#waitsFor.from(member).find((earlier) => this.#isObstacle(earlier));
    if (obstacle) return { status: "skipped", reason: this.#explain(obstacle) };
    const outcome = await this.#operate(member, prepared);
    if (outcome.status !== "failed" || !this.plan.dryRun) return outcome;
    const refusal = this.#refused.get(member);
    if (refusal) return { status: "skipped", reason: refusal };
    if (!this.#provisional.has(member)) return outcome;
    return {
      ...outcome,
      reason: `Its preview may need the stacks that it reads to be updated first. ${outcome.reason ?? ""}`.trim(),
    };
  }

  #isObstacle(earlier: Member): boolean {
    return this.plan.showing !== "unseen" && this.#finished.get(earlier)?.status !== "succeeded";
  }

  #explain(obstacle: Member): string {
    const what = this.#finished.get(obstacle)?.status === "failed" ? "failed" : "did not finish";
    const relation = this.#run.kind === "destroy" ? "It is read by" : "It reads";
    return `${relation} ${obstacle.name}, which ${what}.`;
  }

  async #operate(member: Member, prepared: PreparedProgram | undefined): Promise<Outcome> {
    const { each, chooseMove } = this.options;
    let record: RunRecord | undefined;
    let listener: ((event: EngineEvent) => void) | undefined;
    const onEvent = (event: EngineEvent): void => {
      listener?.(event);
      if (isChangeStarting(event)) this.#warmUp.noteUnderWay(member);
    };
    try {
      const result = await runOperation(member.session, {
        ...each,
        ...this.plan.optionsFor?.(member, this.#finished),
        dryRun: this.plan.dryRun,
        prepared,
        // Node warns of a leak when one signal has many listeners.
        killSignal: each.killSignal && AbortSignal.any([each.killSignal]),
        awaitStack: each.kind === "update" ? (fullName) => this.#awaitStack(member, fullName) : undefined,
        chooseMove: chooseMove && ((doubt) => chooseMove(member, doubt)),
        onStart: (config) => {
          if (!this.#display) return;
          record = new RunRecord({ ...this.#run, stack: member.name, config });
          listener = this.#display.start(member, record);
        },
        onEvent: this.#display && onEvent,
      });
      return outcomeOf(result, record);
    } catch (error) {
      if (!isUserError(error)) throw error;
      return { status: each.signal?.aborted ? "cancelled" : "failed", reason: error.problem, error, record };
    }
  }

  /** Holds a stack reference up until its stack is done. Gives the outputs that a preview plans for it. */
  async #awaitStack(reader: Member, fullName: string): Promise<PropertyMap | undefined> {
    const source = this.group.find(reader, fullName);
    // A stack that reads itself gets what its last update left.
    if (!source || source === reader) return undefined;
    this.plan.reads.add(reader, source);
    const cycle = this.#waitsFor.cycleThrough(reader, source);
    if (cycle) {
      const error = cycleError(cycle, "Remove one of the references, or move what both need into a stack of its own.");
      this.cycle ??= error;
      throw error;
    }
    await this.#schedule.wait(reader, source);
    if (this.#isObstacle(source)) {
      this.#refused.set(reader, this.#explain(source));
      throw new UserError(this.#explain(source), { code: "group/source-failed" });
    }
    const { result, status, isProvisional } = this.#finished.get(source)!;
    if (!this.plan.dryRun || this.plan.settled.has(source) || !result || status !== "succeeded") return undefined;
    if (result.hasChanges || isProvisional || containsUnknown(result.outputs)) this.#provisional.add(reader);
    return plannedOutputs(result.outputs);
  }
}
