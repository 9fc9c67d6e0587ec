// One kind of resource: what every call on it needs in order to reach the author's code.
import { RpcCode, RpcError } from "@purlin/protocol/rpc";
import { urnName, type Urn } from "@purlin/protocol/urn";
import type { PropertyMap } from "@purlin/protocol/values";
import type { ResourceDefinition, ResourceRequest, Saved } from "../../resource-definition.js";
import type { CallLimit } from "../../rest/limit-calls.js";
import { HERE, type Location, type Locator } from "../locator.js";
import { toPlainObject, type PlainObject } from "../plain.js";
import { isBookkeeping, pick, ResourceShape } from "../resource-state.js";
import type { ResourceSchema } from "../schema.js";
import { secretNames, type SecretTexts } from "../secrets.js";
import { limitOf, type ServedProvider } from "../served-provider.js";
import { SavedForm, type SavedResource } from "./saved-form.js";

export type AnyResource = ResourceDefinition<PlainObject, PlainObject>;
export type ResourceCode = AnyResource | (new (client: unknown) => AnyResource);

interface Target {
  readonly urn: string;
  readonly timeout?: number;
  /** Settings to use in the place of today's. */
  readonly former?: PropertyMap;
}

export function plainSaved({ inputs, state }: SavedResource): Saved<PlainObject, PlainObject> {
  return { inputs: toPlainObject(inputs), outputs: toPlainObject(pick(state, (name) => !isBookkeeping(name))) };
}

export class ResourceKind {
  readonly shape: ResourceShape;
  readonly saved: SavedForm;
  /** The URNs of the resources that are being made anew, because today's settings do not find them. */
  readonly leftBehind = new Set<string>();
  /** The URNs of those whose next update only brings their saved state to today's form. */
  readonly onlyOutdated = new Set<string>();
  readonly #definition: ResourceCode;
  readonly #byClient = new Map<unknown, AnyResource>();
  #limit: CallLimit | undefined;

  /** A class is not instantiated until the provider has its client. */
  constructor(
    readonly served: ServedProvider,
    readonly locator: Locator,
    schema: ResourceSchema,
    definition: ResourceCode,
  ) {
    this.#definition = definition;
    this.shape = new ResourceShape(served.schema, schema);
    this.saved = new SavedForm(this.shape, () => this.#settled?.upgrades ?? []);
  }

  /** Undefined in a preview whose provider settings are unknown. */
  get code(): AnyResource | undefined {
    return this.#codeFor(this.served.client);
  }

  /** For members that need no client. */
  get #settled(): AnyResource | undefined {
    return typeof this.#definition === "function" ? this.code : this.#definition;
  }

  /** False only for a class in a preview whose provider settings are unknown. */
  get knowsItsUpgrades(): boolean {
    return this.#settled !== undefined;
  }

  #codeFor(client: unknown): AnyResource | undefined {
    if (this.served.configured && !this.#byClient.has(client)) {
      const Definition = this.#definition;
      this.#byClient.set(client, typeof Definition === "function" ? new Definition(client) : Definition);
    }
    return this.#byClient.get(client);
  }

  async locate(call: Target & { id: string }, saved: SavedResource): Promise<Location> {
    if (!this.code) return HERE;
    return this.locator.locate(saved.state, (former) => {
      return this.run({ ...call, former }, [saved.inputs, saved.state], async (code, request) => {
        if (!code.read) return undefined;
        return Boolean(await code.read({ ...request, id: call.id, previous: plainSaved(saved) }));
      });
    });
  }

  async run<T>(
    { urn, timeout, former = {} }: Target,
    values: readonly [inputs: PropertyMap, ...others: PropertyMap[]],
    work: (code: AnyResource, request: ResourceRequest, texts: SecretTexts) => Promise<T>,
  ): Promise<T> {
    const timeoutSeconds = timeout || undefined;
    const client = await this.locator.clientFor(former);
    const limit = this.code && (this.#limit ??= limitOf(this.code.concurrency));
    return this.served.run({ urn, timeoutSeconds, values, limit }, (context, texts) => {
      const code = this.#codeFor(client);
      if (!code) throw new RpcError(RpcCode.failedPrecondition, "The provider has not been configured.");
      const about = { urn, name: urnName(urn as Urn), secretInputs: secretNames(values[0]), timeoutSeconds };
      return work(code, { ...context, ...about, client }, texts);
    });
  }
}
