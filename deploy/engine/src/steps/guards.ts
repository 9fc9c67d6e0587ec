import type { Urn } from "@purlin/protocol/urn";
import { containsUnknown } from "@purlin/protocol/values";
import { referencesOf, type ResourceState } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";
import { closure, type Entry } from "../planner/graph.js";
import { refuse, type Run } from "../run/run.js";

export function requireCreatedDependencies(run: Run, state: ResourceState): void {
  const missing = run.registrations.withheldDependencyOf(state);
  if (!missing) return;
  const error = new UserError(
    `The resource depends on ${missing}, which does not exist yet and is left out of this update.`,
    {
      code: "engine/untargeted-dependency",
      fix: run.selection.targets.given
        ? "Add that resource with --target."
        : "Exclude this one too, or pass --exclude-dependents.",
    },
  );
  refuse(run, error, state.urn);
}

export function requireKnownInputs(run: Run, { inputs, replacementTrigger = null }: ResourceState): void {
  if (run.options.dryRun) return;
  const unknown = Object.keys(inputs).filter((key) => containsUnknown(inputs[key]!));
  if (containsUnknown(replacementTrigger)) unknown.push("the replacementTrigger option");
  if (unknown.length === 0) return;
  throw new UserError(`These values are unknown, which only a preview allows: ${unknown.join(", ")}.`, {
    code: "engine/unknown-input",
    fix: "They may come from a resource that failed or is not among the targets.",
  });
}

/** An untargeted resource goes on using its old provider, which must not be on its way out. */
export function requireOldProvider(run: Run, old: ResourceState): void {
  const provider = run.ledger.graph.provider(old.provider);
  if (!provider || provider.base.delete || !provider.state.delete) return;
  throw new UserError(`The resource is left out of this update, but its provider ${provider.base.urn} is replaced.`, {
    code: "engine/untargeted-provider",
    fix: "Target every resource of that provider, or leave the provider's settings as they were.",
  });
}

/** An untargeted resource keeps its old dependencies, so a target must not come to depend on one that depends on it. */
export function requireNoCycle(run: Run, state: ResourceState, old: Entry): void {
  const { registrations, ledger } = run;
  if (!registrations.isPinned(old)) return;
  const urnsIn = (resource: ResourceState | undefined): Urn[] =>
    resource ? referencesOf(resource).map(({ urn }) => urn) : [];
  const before = new Set(urnsIn(old.base));
  const current = (urn: Urn): ResourceState | undefined => {
    const entry = ledger.graph.live(urn);
    return registrations.stateOf((entry && registrations.heirOf(entry)) ?? urn) ?? entry?.state;
  };
  const added = urnsIn(state).filter((urn) => !before.has(urn));
  if (!closure(added, (urn) => urnsIn(current(urn))).has(old.base.urn)) return;
  throw new UserError(`The resource now depends on ${added.join(", ")}, while the state still has that depend on it.`, {
    code: "engine/dependency-cycle",
    fix: "Target the resources at both ends, so that the dependency can be turned round.",
  });
}
