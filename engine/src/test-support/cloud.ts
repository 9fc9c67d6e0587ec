import { ErrorResourceInitFailed, ResourceProvider } from "@purlin/protocol/messages";
import { errorDetail, localClient, RpcCode, RpcError, type Handlers } from "@purlin/protocol/rpc";
import { revealSecrets, UNKNOWN, valuesEqual, type PropertyMap } from "@purlin/protocol/values";
import type { PluginHost, PluginSpec } from "../plugins/index.js";
import { deferred } from "../run/control.js";

export type Fault = "error" | "partial" | "crash";
export type ProviderHandlers = Handlers<typeof ResourceProvider>;

function diff(olds: PropertyMap, news: PropertyMap, immutable: string) {
  const differs = (key: string) => !valuesEqual(revealSecrets(olds[key] ?? null), revealSecrets(news[key] ?? null));
  const diffs = Object.keys({ ...olds, ...news }).filter(differs);
  const replaces = diffs.filter((key) => key === immutable);
  const changes = diffs.length > 0 ? ("some" as const) : ("none" as const);
  return { changes, diffs, replaces, deleteBeforeReplace: replaces.length > 0 && news.deleteFirst === true };
}

/**
 * Objects behind providers that run in this process. A change of an item's `key` replaces it, as does a change of the
 * provider's `region`. IDs are NAME-1, NAME-2 and so on.
 */
export class Cloud implements PluginHost {
  readonly objects = new Map<string, { name: string; region: unknown; inputs: PropertyMap }>();
  /** Changes in the order in which they began, such as "create a" and "delete a-1". */
  calls: string[] = [];
  /** Every request, with the method's name. */
  requests: [string, any][] = [];
  /** By the same names as `calls`. */
  readonly faults = new Map<string, Fault>();
  readonly launched: PluginSpec[] = [];
  running = 0;
  overrides: ProviderHandlers = {};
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
    this.objects.set(id, { name: id, region: "home", inputs });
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
        (request: unknown) => (this.requests.push([method, request]), handle(request)),
      ],
    );
    return {
      client: localClient(ResourceProvider, Object.fromEntries(handlers)),
      stop: async () => {
        this.running--;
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
    const outputs = (id: string, inputs: PropertyMap) => ({ ...inputs, arn: `arn:${id}` });
    const store = (id: string, name: string, inputs: PropertyMap) => {
      this.objects.set(id, { name, region, inputs });
      return outputs(id, inputs);
    };
    return {
      checkConfig: ({ news }) => ({ inputs: news }),
      diffConfig: ({ oldInputs = {}, news }) => diff(oldInputs, news, "region"),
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
      diff: ({ olds: { arn: _arn, ...olds }, news }) => diff(olds, news, "key"),
      create: ({ name, properties, preview }) => {
        if (preview) return { properties: { ...properties, arn: UNKNOWN } };
        this.#counts.set(name, (this.#counts.get(name) ?? 0) + 1);
        const id = `${name}-${this.#counts.get(name)}`;
        return this.#change(`create ${name}`, id, () => store(id, name, properties));
      },
      update: ({ id, news, preview }) => {
        if (preview) return { properties: outputs(id, news) };
        return this.#change(`update ${id}`, id, () => {
          if (!this.objects.has(id)) throw new Error(`${id} does not exist`);
          return store(id, this.objects.get(id)!.name, news);
        });
      },
      delete: async ({ id }) => {
        await this.#change(`delete ${id}`, id, () => (this.objects.delete(id), {}));
      },
      read: ({ id }) => {
        if (this.faults.has(`read ${id}`)) throw new Error(`read ${id} was told to fail`);
        const inputs = this.objects.get(id)?.inputs;
        return inputs ? { id, inputs, properties: outputs(id, inputs) } : {};
      },
      invoke: ({ args }) => {
        if (args.fail) throw new Error("the lookup failed");
        return { return: { ...args, region: String(region) } };
      },
    };
  }
}
