// Shows and saves what a provider reports of a resource's views during one call.
import type { ViewStep } from "@purlin/protocol/messages";
import type { ResourceState } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";
import type { StepInfo } from "../events.js";
import type { Entry } from "../planner/graph.js";
import type { Run } from "../run/run.js";
import { refuseSecretName } from "../secrets/names.js";
import { startStep, type StepDraft } from "../steps/execute.js";
import { dropUnknowns } from "../steps/outputs.js";
import type { Listener, ViewCall } from "./channels.js";
import { draftOf, isSameView } from "./drafts.js";

interface Reported {
  readonly step: StepInfo;
  readonly error: string;
  readonly partial: boolean;
}

class ViewReport implements Listener {
  readonly oldViews: readonly ResourceState[];
  readonly #before: readonly Entry[];
  readonly #reported: Reported[] = [];

  constructor(
    private readonly run: Run,
    readonly call: ViewCall,
    private readonly owner: ResourceState,
    old: Entry | undefined,
  ) {
    this.#before = run.ledger.views.of(old);
    this.oldViews = this.#before.map(({ state }) => state);
  }

  take(steps: readonly ViewStep[]): void {
    const drafts = steps.map((step) => this.#guarded(draftOf(step, this.owner, this.oldViews, this.call === "read")));
    for (const [index, { error, status }] of steps.entries()) {
      this.#reported.push({ step: startStep(this.run, drafts[index]!), error, partial: status === "partialFailure" });
    }
  }

  /** With no `owner`, the create has failed, and the state has nothing that views could belong to. */
  finish(owner: Entry | undefined): void {
    const { reporter, options, control } = this.run;
    for (const { step, error, partial } of this.#reported) {
      const problem = error || (owner && this.#clash(step, owner));
      if (owner && (!problem || (error && partial && !this.#clash(step, owner)))) this.#save(step, owner);
      if (!problem) {
        reporter.tellStep({ type: owner ? "step-done" : "step-skipped", step });
        continue;
      }
      reporter.fail(new UserError(problem, { code: "provider/view-failed" }), step.urn);
      reporter.tellStep({ type: "step-failed", step, partial });
      if (!options.continueOnError) control.stop();
    }
  }

  #guarded(draft: StepDraft): StepDraft {
    const { reporter, options } = this.run;
    const marked = (view: ResourceState): ResourceState => {
      const { inputs, outputs } = view;
      const known = options.dryRun ? view : { ...view, inputs: dropUnknowns(inputs), outputs: dropUnknowns(outputs) };
      const state = reporter.tracer.markResource(known);
      reporter.masker.learn([state.inputs, state.outputs]);
      return state;
    };
    const [old, next] = [draft.old, draft.new].map((view) => view && marked(view));
    if (next && !old) refuseSecretName(this.run, next);
    return { ...draft, old, new: next };
  }

  /** A view's URN has its owner's type but not its name, so two owners can ask for one. */
  #clash({ new: view }: StepInfo, owner: Entry): string | undefined {
    if (!view) return undefined;
    const { ledger, registrations } = this.run;
    const holder = ledger.views.live(view.urn);
    const isDeclared = registrations.positionOf(view.urn) !== undefined || ledger.graph.live(view.urn)?.gone === false;
    const isTaken = isDeclared || (holder !== undefined && !ledger.views.of(owner).includes(holder));
    return isTaken && !owner.state.delete
      ? "The view cannot be saved, because another resource has its URN."
      : undefined;
  }

  #save({ old, new: view }: StepInfo, owner: Entry): void {
    const { ledger } = this.run;
    const current = ledger.views.of(owner).find(({ state }) => isSameView(state, (view ?? old)!));
    if (view) ledger.putView(owner, view, current);
    // The delete that ends a replacement is not about the view that has just taken its place.
    else if (current && this.#before.includes(current)) void ledger.remove(current);
  }
}

/**
 * Runs `work`, which calls the provider with this very `state`, and settles the views that it reports meanwhile.
 * `old` has the views so far. `work` resolves with the entry that has them from then on.
 */
export async function withViews<Owner extends Entry | undefined>(
  run: Run,
  { call, state, old }: { readonly call: ViewCall; readonly state: ResourceState; readonly old?: Entry },
  work: () => Promise<Owner>,
): Promise<Owner> {
  const report = new ViewReport(run, call, state, old);
  const close = run.viewChannels.open(state, report);
  let owner = old;
  try {
    return (owner = await work());
  } finally {
    close();
    report.finish(owner);
  }
}

/** For a step in which the provider has said nothing of them. */
export function showViews(run: Run, owner: Entry, op: "same" | "delete"): void {
  for (const view of run.ledger.views.of(owner)) {
    const { state } = view;
    if (op === "same") run.ledger.keep(view);
    const step = startStep(run, { op, old: state, new: op === "same" ? state : undefined });
    run.reporter.tellStep({ type: "step-done", step });
  }
}
