import { containsUnknown, isSecret, revealSecrets, UNKNOWN_TEXT } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import type { Diff } from "../../planner/diff.js";
import type { Tracer } from "../../secrets/tracer.js";
import type { Applied, Checked } from "../manager.js";
import { Provider, type Found } from "../provider.js";
import { markSecret } from "../secrets.js";
import { sourceOf } from "../settings.js";
import { objectIdOf, standInFor } from "./ids.js";

const BRIDGE_PLUGIN = "terraform-provider";

type ProviderArguments = ConstructorParameters<typeof Provider>;

/** A provider behind the Terraform bridge. Its IDs can change, and hold secrets. */
export class TerraformProvider extends Provider {
  readonly #tracer: Tracer;
  #startFormer: (() => Promise<Provider>) | undefined;
  #former: Promise<Provider> | undefined;

  constructor(...given: ProviderArguments) {
    super(...given);
    const [, , , reporter] = given;
    this.#tracer = reporter.tracer;
  }

  /** While a preview does not know the new settings, the provider as it was tells which resources they leave alone. */
  succeed(startFormer: () => Promise<Provider>): void {
    this.#startFormer = startFormer;
  }

  override async check(...given: Parameters<Provider["check"]>): Promise<Checked> {
    const [, olds] = given;
    const exists = Object.keys(olds).length > 0;
    return (exists && (await this.#askFormer((former) => former.check(...given)))) || super.check(...given);
  }

  override async diff(old: ResourceState, next: ResourceState): Promise<Diff> {
    const diff = await super.diff(old, next);
    if (await this.isUsable()) return { exactPlan: { sets: [] }, ...diff };
    return (await this.#askFormer((former) => former.diff(old, next))) ?? diff;
  }

  override async create(next: ResourceState): Promise<Applied> {
    return this.#withSafeId(await super.create(next), next);
  }

  override async update(old: ResourceState, next: ResourceState): Promise<Applied> {
    const applied = await super.update(old, next);
    const id = revealSecrets(applied.outputs.id ?? null);
    if (containsUnknown(id)) return { ...applied, newId: UNKNOWN_TEXT };
    if (typeof id !== "string" || id === "") return applied;
    const safe = this.#withSafeId({ ...applied, id }, { ...next, id: old.id });
    return { ...safe, newId: safe.id };
  }

  override async read(...[state, ...rest]: Parameters<Provider["read"]>): Promise<Found | undefined> {
    const found = await super.read({ ...state, id: objectIdOf(state) }, ...rest);
    return found && this.#withSafeId(found, state);
  }

  async #askFormer<Answer>(question: (former: Provider) => Promise<Answer>): Promise<Answer | undefined> {
    if (!this.#startFormer || (await this.isUsable())) return undefined;
    this.#former ??= this.#startFormer();
    // The old settings may have stopped working, which can be why they change.
    return this.#former.then(question).catch(() => undefined);
  }

  #withSafeId<Result extends Found>(result: Result, state: ResourceState): Result {
    const { id, inputs = state.inputs } = result;
    if (!id) return result;
    // A resource with no attribute `id` keeps the ID that it was imported by.
    const { outputs } = this.#tracer.markResource({ ...state, id, inputs, outputs: { id, ...result.outputs } });
    if (!isSecret(outputs.id)) return result;
    // The identity in `__meta` usually repeats the ID.
    return { ...result, id: standInFor(state.id), outputs: markSecret(outputs, ["__meta"]) };
  }
}

export function isTerraformProvider(state: ResourceState): boolean {
  return sourceOf(state).name === BRIDGE_PLUGIN;
}
