import { ErrorResourceInitFailed, ResourceProvider } from "@purlin/protocol/messages";
import { errorDetail, localClient, RpcCode, RpcError, type Handlers } from "@purlin/protocol/rpc";
import { revealSecrets, UNKNOWN, valuesEqual, type PropertyMap } from "@purlin/protocol/values";
import type { PluginHost, PluginSpec } from "../../../../base/plugins/src/index.js";
import { deferred } from "../run/control.js";
import { addressOf, HASHED, ID_RULES, UNCHECKED } from "./named-objects.js";

export type Fault = "error" | "partial" | "crash";
export type ProviderHandlers = Handlers<typeof ResourceProvider>;

function diff(olds: PropertyMap, news: PropertyMap, immutable: string[]) {
  const differs = (key: string) => !valuesEqual(revealSecrets(olds[key] ?? null), revealSecrets(news[key] ?? null));
  const diffs = Object.keys({ ...olds, ...news }).filter(differs);
  const replaces = diffs.filter((key) => immutable.includes(key));
  const changes = diffs.length > 0 ? ("some" as const) : ("none" as const);
  return { changes, diffs, replaces, deleteBeforeReplace: replaces.length > 0 && news.deleteFirst === true };
}

/**
 * Objects behind providers that run in this process. A change of an item's `key`, `path` or `box` replaces it, as does a
 * change of the provider's `region`. An item's IDs are NAME-1, NAME-2 and so on, and it goes when the one whose ID is
 * its `box` does. The other types are in `named-objects.ts`.
 */
export class Cloud implements PluginHost {
  readonly objects = new Map<string, { id: string; name: string; region: unknown; inputs: PropertyMap }>();
  /** Changes in the order in which they began, such as "create a" and "delete a-1". */
  calls: string[] = [];
  /** Every request, with the method's name. */
  requests: [string, any][] = [];
  /** By the same names as `calls`. */
  readonly faults = new Map<string, Fault>();
  /** By resource name: the object of its last create, unless that failed. */
  readonly lastMade = new Map<string, { address: string; id: string }>();
  readonly launched: PluginSpec[] = [];
  running = 0;
  onStop: (() => void) | undefined;
  overrides: ProviderHandlers = {};
  /** Runs ahead of each request. */
  before: ((method: string, request: any) => Promise<void>) | undefined;
  onChange = () => {};
  faultOf = (call: string) => this.faults.get(call);
  readonly #holds = new Map<string, { reach: () => void; released: Promise<void> }>();
  readonly #counts = new Map<string, number>();

  /** Keeps a call from finishing until it is released. */
  hold(call: string) {
    const [reached, released] = [deferred(), deferred()];
    this.#holds.set(call, { reach: reached.resolve, released: released.promise });
    return { reached: reached.promise, release: released.resolve };
  }

  add(id: string, inputs: PropertyMap) {
    this.objects.set(id, { id, name: id, region: "home", inputs });
  }

  remove(address: string) {
    this.objects.delete(address);
    for (const [inner, { inputs }] of this.objects) if (inputs.box === address) this.remove(inner);
  }

  sent(method: string) {
    return this.requests.filter(([name]) => name === method).map(([, request]) => request);
  }

  async launchProvider(spec: PluginSpec) {
    if (spec.name === "missing") throw new Error("The plugin missing is not installed.");
    this.launched.push(spec);
    this.running++;
    const handlers = Object.entries({ ...this.#handlers(), ...this.overrides }).map(
      ([method, handle]: [string, any]) => [
        method,
        (request: unknown) => {
          this.requests.push([method, request]);
          return this.before ? this.before(method, request).then(() => handle(request)) : handle(request);
        },
      ],
    );
    return {
      client: localClient(ResourceProvider, Object.fromEntries(handlers)),
      stop: async () => {
        this.running--;
        this.onStop?.();
      },
    };
  }

  async #change(call: string, id: string, work: () => PropertyMap) {
    this.calls.push(call);
    const fault = this.faultOf(call);
    const hold = this.#holds.get(call);
    hold?.reach();
    await hold?.released;
    if (fault === "error") throw new Error(`${call} was told to fail`);
    const properties = work();
    this.onChange();
    if (fault === "crash") throw new RpcError(RpcCode.unavailable, "the provider died");
    if (fault !== "partial") return { id, properties };
    const detail = errorDetail(ErrorResourceInitFailed, { id, properties, reasons: ["not ready"] });
    throw new RpcError(RpcCode.unknown, "not ready", [detail]);
  }

  #handlers(): ProviderHandlers {
    let region: unknown = "home";
    const outputs = (address: string, inputs: PropertyMap) => ({ ...inputs, arn: `arn:${address}` });
    const store = (address: string, id: string, name: string, inputs: PropertyMap) => {
      this.objects.set(address, { id, name, region, inputs });
      return outputs(address, inputs);
    };
    return {
      checkConfig: ({ news }) => ({ inputs: news }),
      diffConfig: ({ oldInputs = {}, news }) => diff(oldInputs, news, ["region"]),
      configure({ args }) {
        region = args.region ?? region;
        const modern = !args.legacy;
        return {
          acceptSecrets: modern,
          acceptResources: modern,
          supportsPreview: modern,
          supportsAutonamingConfiguration: modern,
        };
      },
      check: ({ news }) => ({
        inputs: news,
        failures: news.invalid ? [{ property: "invalid", reason: "is set" }] : [],
      }),
      diff({ type, olds: { arn: _arn, ...olds }, news }) {
        const content = type === HASHED || type === UNCHECKED ? ["value"] : [];
        return diff(olds, news, ["key", "path", "box", ...content]);
      },
      create: ({ type, name, properties, preview }) => {
        if (preview) return { properties: { ...properties, arn: UNKNOWN } };
        this.#counts.set(name, (this.#counts.get(name) ?? 0) + 1);
        const id = ID_RULES[type]?.(properties) ?? `${name}-${this.#counts.get(name)}`;
        const address = addressOf(region, type, id, properties);
        this.lastMade.delete(name);
        return this.#change(`create ${name}`, id, () => {
          const { box } = properties;
          if (typeof box === "string" && !this.objects.has(box)) throw new Error(`${box} does not exist`);
          this.lastMade.set(name, { address, id });
          return store(address, id, name, properties);
        });
      },
      update: ({ type, id, news, preview }) => {
        const address = addressOf(region, type, id, news);
        if (preview) return { properties: outputs(address, news) };
        return this.#change(`update ${address}`, id, () => {
          if (!this.objects.has(address)) throw new Error(`${address} does not exist`);
          return store(address, id, this.objects.get(address)!.name, news);
        });
      },
      delete: async ({ type, id, properties }) => {
        const address = addressOf(region, type, id, properties);
        await this.#change(`delete ${address}`, id, () => (this.remove(address), {}));
      },
      read: ({ type, id, inputs: known, properties }) => {
        if (this.faults.has(`read ${id}`)) throw new Error(`read ${id} was told to fail`);
        const address = addressOf(region, type, id, { ...known, ...properties });
        const found = this.objects.get(address);
        if (!found || (type === HASHED && found.id !== id)) return {};
        const inputs = type === UNCHECKED ? (known ?? {}) : found.inputs;
        return { id, inputs, properties: outputs(address, inputs) };
      },
      invoke: ({ args }) => {
        if (args.fail) throw new Error("the lookup failed");
        return { return: { ...args, region: String(region) } };
      },
    };
  }
}
