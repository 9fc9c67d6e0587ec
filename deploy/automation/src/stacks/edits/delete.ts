import type { Urn } from "@purlin/protocol/urn";
import { referenceTo, referencesOf, type ResourceState, type Snapshot } from "@purlin/state/snapshot";
import { UserError } from "../../error-codes.js";
import type { Edit, ShowResources } from "../edit.js";
import { findUrns, urnList } from "./find.js";

export interface DeleteOptions {
  /** `all`, or the URNs to forget. */
  readonly urns: readonly string[] | "all";
  readonly targetDependents?: boolean;
  /** Forget protected resources too. */
  readonly force?: boolean;
  /** Picks among entries that share a URN, as a replaced object that awaits its delete does with its successor. */
  readonly id?: string;
}

function refuseProtected(doomed: readonly ResourceState[], force: boolean | undefined): void {
  const guarded = doomed.filter(({ protect }) => protect).map(({ urn }) => urn);
  if (force || guarded.length === 0) return;
  throw new UserError(`These resources are protected:${urnList(guarded)}`, {
    code: "state/protected",
    fix: "Run `purlin state unprotect` on them first, or pass --force.",
  });
}

/** `id` may also be written as it is shown, with its secrets masked. */
async function pickEntries(
  { resources }: Snapshot,
  urns: ReadonlySet<Urn>,
  id: string | undefined,
  showResources: ShowResources,
): Promise<Set<ResourceState>> {
  const isCandidate = ({ urn }: ResourceState): boolean => urns.has(urn);
  const candidates = resources.filter(isCandidate);
  const picked = candidates.filter((resource) => id === undefined || resource.id === id);
  if (picked.length === urns.size) return new Set(picked);

  const shown = (await showResources()).filter(isCandidate);
  const pickedAsShown = candidates.filter((_entry, index) => id !== undefined && shown[index]?.id === id);
  if (pickedAsShown.length === urns.size) return new Set(pickedAsShown);
  const choices = shown.map((entry) => `\n  ${entry.urn} with ID ${entry.id}${entry.delete ? " (replaced)" : ""}`);
  throw new UserError(`It is not clear which entry to delete:${choices.join("")}`, {
    code: "state/ambiguous",
    fix: "Pass one URN, and one of its IDs as --id. Where masked IDs look alike, `purlin stack export` has them whole.",
  });
}

/** What cannot stay once `picked` is gone. A reference to a URN still holds while another entry has that URN. */
function strandedBy(resources: readonly ResourceState[], picked: ReadonlySet<ResourceState>): Set<ResourceState> {
  const [standing, gone] = [new Set<string>(), new Set<string>()];
  const stranded = new Set<ResourceState>();
  for (const resource of resources) {
    const needs = referencesOf(resource).map(({ kind, urn }) => (kind === "provider" ? resource.provider! : urn));
    if (!picked.has(resource) && needs.some((need) => gone.has(need) && !standing.has(need))) stranded.add(resource);
    const fate = picked.has(resource) || stranded.has(resource) ? gone : standing;
    fate.add(resource.urn).add(referenceTo(resource));
  }
  return stranded;
}

/** Forgets resources. Nothing is deleted from the cloud. */
export async function deleteResources(
  snapshot: Snapshot,
  options: DeleteOptions,
  showResources: ShowResources,
): Promise<Edit> {
  const { resources } = snapshot;
  const picked =
    options.urns === "all"
      ? new Set(resources)
      : await pickEntries(snapshot, findUrns(snapshot, options.urns), options.id, showResources);
  const stranded = strandedBy(resources, picked);
  if (stranded.size > 0 && !options.targetDependents) {
    throw new UserError(
      `These resources depend on what would be deleted:${urnList([...stranded].map(({ urn }) => urn))}`,
      {
        code: "state/has-dependents",
        fix: "Delete them first, or pass --target-dependents to delete them too.",
      },
    );
  }
  const isDoomed = (resource: ResourceState): boolean => picked.has(resource) || stranded.has(resource);
  const doomed = resources.filter(isDoomed);
  refuseProtected(doomed, options.force);
  return {
    snapshot: { ...snapshot, resources: resources.filter((resource) => !isDoomed(resource)) },
    affected: doomed.map(({ urn }) => urn),
  };
}
