// Calls a provider that has been found, and turns what it gives back into what the engine saves.
import { RpcCode, RpcError } from "@purlin/protocol/rpc";
import { makeSecret, type JsonValue, type PropertyMap } from "@purlin/protocol/values";
import { PROVIDER_KEY, PROVIDER_STUB } from "@purlin/sdk-nodejs/host";
import { createdWithoutId, initFailed, SecretTexts } from "@purlin/sdk-nodejs/provider/hosting";
import { messageOf } from "@purlin/support";
import type { ProgramConfig } from "../types.js";
import type { FoundProvider } from "./lookup.js";
import type { JsonMap, ProviderMethod } from "./site.js";
import { fromPlain, toPlain, withoutProvider, withoutSettings } from "./values.js";

export const NO_METHOD = Symbol("no method");

/** A create or an update. */
export interface Change {
  readonly inputs: PropertyMap;
  readonly olds: PropertyMap;
  /** The output that holds the resource's settings, if it has one. */
  readonly settings: PropertyMap;
}

export class ProviderCaller {
  constructor(
    private readonly found: FoundProvider,
    private readonly today: ProgramConfig,
  ) {}

  async call(
    method: ProviderMethod,
    given: readonly (string | PropertyMap)[],
    change?: Change,
  ): Promise<JsonMap | undefined | typeof NO_METHOD> {
    const { site, target, info, config: then } = this.found;
    const plain = (value: PropertyMap): JsonMap => toPlain(info ? withoutProvider(value) : withoutSettings(value));
    const args = given.map((argument) => (typeof argument === "string" ? argument : plain(argument)));
    const config = then && { values: then.values, today: this.today.values };
    const result = await site.invoke({ target, method, args, config });
    if (result.status === "no-method") return NO_METHOD;
    if (result.status === "done") return result.value;
    const message = this.mask(result.message);
    if (result.status === "unreadable") throw createdWithoutId(message);
    if (!result.partial || !change) throw new RpcError(RpcCode.unknown, message);
    const { id, properties } = result.partial;
    const outputs = { ...change.olds, ...this.outputsAfter(id, properties, change) };
    throw initFailed(message, { id, properties: outputs, inputs: change.inputs });
  }

  /** A closure is needed again for its delete. Our own code is stored once, in the inputs. */
  outputs(values: PropertyMap, inputs: PropertyMap, settings: PropertyMap): PropertyMap {
    return { ...values, ...settings, [PROVIDER_KEY]: this.found.info ? PROVIDER_STUB : (inputs[PROVIDER_KEY] ?? null) };
  }

  /** The object has been made or changed, so it is saved even if `outs` cannot be. */
  outputsAfter(id: string, outs: JsonValue | undefined, { inputs, olds, settings }: Change): PropertyMap {
    try {
      return this.outputs(fromPlain(outs, inputs, olds), inputs, settings);
    } catch (error) {
      const properties = this.outputs({ ...olds, ...inputs }, inputs, settings);
      throw initFailed(`The provider's outputs cannot be saved: ${messageOf(error)}`, { id, properties, inputs });
    }
  }

  /** The engine does not know the secrets that have left the config. */
  private mask(message: string): string {
    const { values = {}, secretKeys = [] } = this.found.config ?? {};
    const removed = secretKeys.filter((key) => !Object.hasOwn(this.today.values, key));
    return new SecretTexts({ removed: makeSecret(removed.map((key) => values[key] ?? "")) }).mask(message);
  }
}
