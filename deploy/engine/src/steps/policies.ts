import { parseProviderReference, rootStackUrn, urnName, type Urn } from "@purlin/protocol/urn";
import type { PropertyMap } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import { isUserError, messageOf } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { PolicyViolation } from "../events.js";
import { chooseDeletions } from "../planner/deletions.js";
import type { Goal } from "../planner/goal.js";
import type { Entry } from "../planner/graph.js";
import type { PolicyGate, PolicyResource } from "../policy-gate.js";
import { restoreSecrets } from "../providers/secrets.js";
import { refuse, type Run } from "../run/run.js";

/** Holds resources against the run's policy packs, if it has any. */
export class Policies {
  readonly #gate: Promise<PolicyGate> | undefined;
  /** A replacement is checked twice, and a violation is told once. */
  readonly #told = new Set<string>();

  constructor(gate: Promise<PolicyGate> | undefined) {
    this.#gate = gate;
  }

  /** Resolves with the remediated resource. In an update, rejects on a mandatory violation. */
  async vet(run: Run, goal: Goal, checked: ResourceState): Promise<ResourceState> {
    if (!this.#gate) return checked;
    const { urn } = checked;
    let state = checked;
    const describe = (): PolicyResource => policyResource(run, goal, state, state.inputs);
    for (const { properties, diagnostic, ...policy } of await this.#ask((gate) => gate.remediate(describe()))) {
      if (diagnostic) this.#tell(run, { ...policy, urn, message: diagnostic, enforcementLevel: "advisory" });
      if (diagnostic || !properties) continue;
      // A remediation sees secrets in the clear, and may have copied one to another property.
      const { inputs } = run.reporter.tracer.markResource({
        ...state,
        inputs: restoreSecrets(properties, state.inputs, true),
      });
      run.reporter.masker.learn(inputs);
      run.reporter.emit({ type: "policy-remediation", ...policy, urn, before: state.inputs, after: inputs });
      state = { ...state, inputs };
    }
    const violations = await this.#ask((gate) => gate.analyze(describe()));
    this.#enforce(
      run,
      violations.map((violation) => ({ ...violation, urn })),
      urn,
    );
    return state;
  }

  /** A stack policy runs when the changes have been made, so only a preview can keep them from being made. */
  async vetAhead(run: Run): Promise<void> {
    const gate = await Promise.race([this.#gate, run.control.whenStopped]);
    if (!gate || !gate.hasMandatoryStackPolicy) return;
    const preview = await run.previews.foresee();
    this.#enforce(run, preview?.violations ?? []);
  }

  async vetStack(run: Run): Promise<void> {
    if (!this.#gate) return;
    const declared = run.registrations.results;
    const resources = [...declared, ...leftStanding(run)].flatMap(({ goal, entry }) =>
      entry && !entry.state.external ? [policyResource(run, goal, entry.state, entry.state.outputs)] : [],
    );
    for (const view of declared.flatMap(({ entry }) => run.ledger.views.of(entry))) {
      resources.push(policyResource(run, undefined, view.state, view.state.outputs));
    }
    const known = new Set(resources.map(({ state }) => state.urn));
    const stack = rootStackUrn(run.options.stack, run.options.project);
    const violations = await this.#ask((gate) => gate.analyzeStack(resources));
    const locate = (urn: Urn | undefined): Urn => (urn && known.has(urn) ? urn : stack);
    this.#enforce(
      run,
      violations.map((violation) => ({ ...violation, urn: locate(violation.urn) })),
    );
  }

  #enforce(run: Run, violations: readonly PolicyViolation[], urn?: Urn): void {
    const found = violations.filter(({ enforcementLevel }) => enforcementLevel !== "disabled");
    const fresh = found.filter((violation) => this.#tell(run, violation));
    // A preview has failed already. An update must stop each time, whatever has been told.
    const blocking = (run.options.dryRun ? fresh : found).filter(
      ({ enforcementLevel }) => enforcementLevel !== "advisory",
    );
    if (blocking.length === 0) return;
    for (const violation of blocking) {
      // The update that reads this may not have come to know the program's secrets.
      run.previews.noteViolation({ ...violation, message: run.reporter.masker.mask(violation.message) });
    }
    const lines = blocking.map(
      (violation) =>
        `${violation.urn} breaks the mandatory policy ${violation.packName}/${violation.policyName}: ${violation.message}`,
    );
    refuse(run, new UserError(lines.join("\n"), { code: "engine/policy-violation" }), urn);
  }

  /** Whether it was news. */
  #tell({ reporter }: Run, violation: PolicyViolation): boolean {
    const { urn, packName, policyName, enforcementLevel, message } = violation;
    const key = JSON.stringify([urn, packName, policyName, enforcementLevel, message]);
    if (this.#told.has(key)) return false;
    this.#told.add(key);
    reporter.emit({ type: "policy-violation", ...violation, message: reporter.masker.mask(violation.message) });
    return true;
  }

  async #ask<T>(question: (gate: PolicyGate) => Promise<T>): Promise<T> {
    const gate = await this.#gate!;
    return question(gate).catch((error: unknown) => {
      throw policyError(error);
    });
  }
}

export function policyError(cause: unknown): UserError {
  if (isUserError(cause)) return cause;
  return new UserError(`A policy pack failed: ${messageOf(cause)}`, { code: "engine/policy-failed", cause });
}

/** What the program no longer declares, and a targeted run will not delete, is still part of the stack. */
function leftStanding({ ledger, selection, registrations }: Run): { goal?: Goal; entry: Entry }[] {
  if (!selection.targets.given && !selection.excludes.given) return [];
  const doomed = new Set(chooseDeletions(ledger.graph, selection, registrations).doomed);
  const isUndeclared = (entry: Entry): boolean => !entry.state.delete && !registrations.heirOf(entry);
  const standing = ledger.graph.entries.filter((entry) => !entry.gone && isUndeclared(entry) && !doomed.has(entry));
  return standing.map((entry) => ({ entry }));
}

function policyResource(
  run: Run,
  goal: Goal | undefined,
  state: ResourceState,
  properties: PropertyMap,
): PolicyResource {
  const providerUrn = parseProviderReference(state.provider ?? "")?.urn;
  const provider =
    (providerUrn && run.registrations.stateOf(providerUrn)) ?? run.ledger.graph.provider(state.provider)?.base;
  return {
    state,
    name: urnName(state.urn),
    properties,
    deleteBeforeReplace: goal?.deleteBeforeReplace,
    provider: provider && {
      urn: provider.urn,
      type: provider.type,
      name: urnName(provider.urn),
      properties: provider.inputs,
    },
  };
}
