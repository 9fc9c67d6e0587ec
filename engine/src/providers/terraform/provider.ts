import { containsUnknown, isSecret, revealSecrets, UNKNOWN_TEXT } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import type { Tracer } from "../../secrets/tracer.js";
import type { Applied } from "../manager.js";
import { Provider, type Found } from "../provider.js";
import { markSecret } from "../secrets.js";
import { sourceOf } from "../settings.js";
import { objectIdOf, standInFor } from "./ids.js";

const BRIDGE_PLUGIN = "terraform-provider";

type ProviderArguments = ConstructorParameters<typeof Provider>;

/** A provider behind the Terraform bridge. Its IDs can change, and hold secrets. */
export class TerraformProvider extends Provider {
  readonly #tracer: Tracer;

  constructor(...given: ProviderArguments) {
    super(...given);
    const [, , , reporter] = given;
    this.#tracer = reporter.tracer;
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

/** The kind of `Provider` that suits the plugin of a provider resource. */
export function openProvider(...given: ProviderArguments): Provider {
  const [, state] = given;
  return isTerraformProvider(state) ? new TerraformProvider(...given) : new Provider(...given);
}
