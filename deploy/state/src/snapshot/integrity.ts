import { parseProviderReference, type Urn } from "@purlin/protocol/urn";
import type { ResourceState, Snapshot } from "./model.js";
import { referenceTo, isProvider, referencesOf } from "./references.js";

export interface IntegrityProblem {
  readonly kind: "duplicate" | "missing" | "order" | "provider" | "component-id";
  readonly urn: Urn;
  /** A full sentence that names the resources. */
  readonly message: string;
}

const MOST_PROBLEMS_SHOWN = 10;

/** Applies the rules by which Pulumi accepts a state. An empty list means that it is valid. */
export function checkIntegrity({ resources }: Pick<Snapshot, "resources">): IntegrityProblem[] {
  const problems: IntegrityProblem[] = [];
  const all = new Set(resources.map((resource) => resource.urn));
  const earlier = new Set<Urn>();
  const live = new Set<Urn>();
  const providers = new Set<string>();

  for (const resource of resources) {
    const { urn } = resource;
    for (const problem of checkProvider(resource, providers)) problems.push(problem);
    for (const problem of checkReferences(resource, earlier, all)) problems.push(problem);
    if (!resource.custom && resource.id) {
      problems.push({ kind: "component-id", urn, message: `The component ${urn} has an ID.` });
    }
    if (!resource.delete && live.has(urn)) {
      problems.push({ kind: "duplicate", urn, message: `The resource ${urn} is listed twice.` });
    }
    earlier.add(urn);
    if (!resource.delete) live.add(urn);
    if (isProvider(resource)) providers.add(referenceTo(resource));
  }
  return problems;
}

/** The first problems, as indented lines for an error. Empty when the state is valid. */
export function listIntegrityProblems(snapshot: Snapshot): string {
  const messages = checkIntegrity(snapshot).map(({ message }) => message);
  const shown = messages.slice(0, MOST_PROBLEMS_SHOWN);
  if (messages.length > shown.length) shown.push(`And ${messages.length - shown.length} more.`);
  return shown.map((line) => `  ${line}`).join("\n");
}

function checkProvider(resource: ResourceState, earlierProviders: ReadonlySet<string>): IntegrityProblem[] {
  const { urn, provider } = resource;
  // A resource that is already deleted may outlive its provider.
  if (!provider || earlierProviders.has(provider) || resource.pendingReplacement) return [];
  const fault = parseProviderReference(provider) ? "is not listed before it" : "is not a provider reference";
  return [{ kind: "provider", urn, message: `The provider of ${urn}, ${provider}, ${fault}.` }];
}

function checkReferences(
  resource: ResourceState,
  earlier: ReadonlySet<Urn>,
  all: ReadonlySet<Urn>,
): IntegrityProblem[] {
  const { urn } = resource;
  return referencesOf(resource)
    .filter((reference) => reference.kind !== "provider" && !earlier.has(reference.urn))
    .map((reference): IntegrityProblem => {
      const subject = `The ${reference.kind} of ${urn}, ${reference.urn},`;
      return all.has(reference.urn)
        ? { kind: "order", urn, message: `${subject} is listed after it.` }
        : { kind: "missing", urn, message: `${subject} is not in the state.` };
    });
}
