import { urnName, type Urn } from "@purlin/protocol/urn";
import type { Snapshot } from "@purlin/state/snapshot";
import type { UserError } from "../error-codes.js";
import type { Diagnostic, PolicyViolation } from "../events.js";
import type { DeploymentOptions, Preview } from "../options.js";
import type { Occasion, Safeguards, Shown } from "../planner/gate.js";
import { append, type Entry } from "../planner/graph.js";
import type { ProgramStatus } from "./program-status.js";
import type { Registrations } from "./registrations.js";

/** What a dry run notes for the real run after it, and what a real run knows from the dry run before it. */
export class Previews {
  readonly #options: DeploymentOptions;
  readonly #base: Snapshot;
  readonly #removals: Preview["removals"][number][] = [];
  readonly #violations: PolicyViolation[] = [];
  #misnamed: readonly UserError[] = [];
  readonly #approved: Map<string, Shown[]> | undefined;
  #foreseenRemovals: Map<string, Shown[]> | undefined;
  #foreseen: Promise<Preview | undefined> | undefined;
  #rehearsedRemovals: Promise<Map<string, Shown[]> | undefined> | undefined;

  constructor(options: DeploymentOptions, base: Snapshot) {
    this.#base = base;
    this.#options = options;
    this.#approved = options.approved && removalsByObject(options.approved);
  }

  note(entry: Entry, shown: Shown): void {
    if (this.#options.dryRun) this.#removals.push({ ...objectOf(entry), ...shown });
  }

  noteViolation(violation: PolicyViolation): void {
    if (this.#options.dryRun) this.#violations.push(violation);
  }

  noteMisnamed(errors: readonly UserError[]): void {
    this.#misnamed = errors;
  }

  approvedFor(entry: Entry): readonly Shown[] | undefined {
    return this.#approved && (this.#approved.get(keyOf(objectOf(entry))) ?? []);
  }

  /** What the program will declare, for a step that cannot wait until it has. */
  foresee(): Promise<Preview | undefined> {
    const { dryRun, foresee } = this.#options;
    this.#foreseen ??= Promise.resolve(dryRun ? undefined : foresee?.(this.#base));
    return this.#foreseen;
  }

  /** Why the preview first removed this object, if it did. */
  async foreseenFor(entry: Entry): Promise<Occasion | undefined> {
    const preview = await this.foresee();
    this.#foreseenRemovals ??= preview && removalsByObject(preview);
    return this.#foreseenRemovals?.get(keyOf(objectOf(entry)))?.[0]?.occasion;
  }

  /** Whether the program no longer has it. A preview also deletes what is declared in an `apply` that did not run. */
  async isDropped(entry: Entry): Promise<boolean> {
    if ((await this.foreseenFor(entry)) !== "delete") return false;
    this.#rehearsedRemovals ??= this.#options.rehearse?.(this.#base).then((shown) => shown && removalsByObject(shown));
    return (await this.#rehearsedRemovals)?.get(keyOf(objectOf(entry)))?.[0]?.occasion === "delete";
  }

  /** `errors` are those of a dry run that did not succeed. */
  recorded(
    registrations: Registrations,
    { postponedAnApply }: ProgramStatus,
    errors: readonly Diagnostic[] | undefined,
  ): Preview {
    const safeguards = new Map<Urn, Safeguards>();
    for (const [{ storedUrn }, goal] of registrations.goals) {
      const { protect, retainOnDelete, resourceHooks } = goal.state;
      if (protect || retainOnDelete || resourceHooks)
        safeguards.set(storedUrn, { protect, retainOnDelete, resourceHooks });
    }
    const failure = errors?.map(({ urn, message }) => (urn ? `${urnName(urn)}: ${message}` : message)).join("\n");
    return {
      removals: this.#removals,
      urns: [...registrations.urns],
      postponedAnApply,
      safeguards,
      failure,
      misnamed: this.#misnamed,
      violations: this.#violations,
    };
  }
}

function removalsByObject({ removals }: Preview): Map<string, Shown[]> {
  const byObject = new Map<string, Shown[]>();
  for (const removal of removals) append(byObject, keyOf(removal), removal);
  return byObject;
}

/** A state migration may come at another moment in the update than in its preview. */
function objectOf({ storedUrn, base }: Entry): { urn: Urn; id?: string } {
  return { urn: storedUrn, id: base.id };
}

function keyOf({ urn, id }: { urn: Urn; id?: string }): string {
  return JSON.stringify([urn, id]);
}
