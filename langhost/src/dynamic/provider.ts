// The provider plugin of dynamic resources, which passes each call to the object that `ProviderLookup` finds.
import { ErrorResourceInitFailed, ResourceProvider } from "@purlin/protocol/messages";
import type * as Rpc from "@purlin/protocol/messages";
import { errorDetail, localClient, RpcCode, RpcError, type Handlers } from "@purlin/protocol/rpc";
import { containsUnknown, getProperty, makeSecret, valuesEqual, type PropertyMap } from "@purlin/protocol/values";
import { PROVIDER_KEY, PROVIDER_STUB } from "@purlin/sdk-nodejs/dynamic/declaration";
import { isUserError, packageVersion } from "@purlin/support";
import type { EngineLink, RunningProvider, SavedStack } from "../types.js";
import { ProviderLookup, providerText, type FoundProvider, type ProgramAccess } from "./lookup.js";
import { keyOf, type JsonMap, type ProviderMethod, type ProviderSite } from "./site.js";
import { formatStored } from "./stored.js";
import { fromPlain, toPlain, withoutProvider } from "./values.js";

const NO_METHOD = Symbol("no method");

function changedKeys(olds: PropertyMap, news: PropertyMap): string[] {
  const keys = new Set([...Object.keys(olds), ...Object.keys(news)]);
  keys.delete(PROVIDER_KEY);
  return [...keys].filter((key) => !valuesEqual(getProperty(olds, key), getProperty(news, key)));
}

function pick(properties: PropertyMap, names: readonly string[]): PropertyMap {
  return Object.fromEntries(Object.entries(properties).filter(([name]) => names.includes(name)));
}

/** A closure is needed again for its delete. Our own code is stored once, in the inputs. */
function outputsOf({ info }: FoundProvider, outputs: PropertyMap, source: PropertyMap): PropertyMap {
  return { ...outputs, [PROVIDER_KEY]: info ? PROVIDER_STUB : (source[PROVIDER_KEY] ?? null) };
}

/** `models` are the request's properties, newest first, by which a partial result is marked secret. */
async function call(
  found: FoundProvider,
  method: ProviderMethod,
  args: readonly (string | PropertyMap)[],
  ...models: PropertyMap[]
): Promise<JsonMap | undefined | typeof NO_METHOD> {
  const plain = (value: PropertyMap): JsonMap => toPlain(found.info ? withoutProvider(value) : value);
  const plainArgs = args.map((argument) => (typeof argument === "string" ? argument : plain(argument)));
  const result = await found.site.invoke({ target: found.target, method, args: plainArgs });
  if (result.status !== "failed") return result.status === "done" ? result.value : NO_METHOD;
  const { message, partial } = result;
  const [inputs] = models;
  if (!partial || !inputs) throw new RpcError(RpcCode.unknown, message);
  const properties = outputsOf(found, fromPlain(partial.properties, ...models), inputs);
  const detail = errorDetail(ErrorResourceInitFailed, { id: partial.id, properties, reasons: [message], inputs });
  throw new RpcError(RpcCode.unknown, message, [detail]);
}

class DynamicProvider implements Handlers<typeof ResourceProvider> {
  private readonly programs = new WeakMap<ProviderSite, Promise<string | undefined>>();

  constructor(private readonly lookup: ProviderLookup) {}

  getPluginInfo = (): Rpc.PluginInfoInit => ({ version: packageVersion() });
  configure = (): Rpc.ConfigureResponseInit => ({ acceptSecrets: true });
  cancel = (): void => {};

  async check({ urn, olds, news }: Rpc.CheckRequest): Promise<Rpc.CheckResponseInit> {
    // A closure that captures an Output may not be known in a preview.
    if (containsUnknown(news[PROVIDER_KEY] ?? null)) return { inputs: news };
    const found = await this.lookup.find(urn, "check", providerText(news));
    const result = await call(found, "check", [olds, news]);
    const { inputs, failures } = result === NO_METHOD ? ({} as JsonMap) : (result ?? {});
    const checked = inputs ? fromPlain(inputs, news) : news;
    const listed = (Array.isArray(failures) ? failures : []) as { property?: string; reason?: string }[];
    return {
      inputs: { ...checked, [PROVIDER_KEY]: await this.providerInput(urn, found, news) },
      failures: listed.map(({ property = "", reason = "" }) => ({ property, reason })),
    };
  }

  async diff({ urn, id, olds, news, oldInputs }: Rpc.DiffRequest): Promise<Rpc.DiffResponseInit> {
    const found = await this.lookup.find(urn, "diff", providerText(news) || providerText(olds));
    const result = await call(found, "diff", [id, olds, news]);
    const answer = (result === NO_METHOD ? {} : (result ?? {})) as Partial<Rpc.DiffResponse> & { changes?: unknown };
    const { replaces = [], stables, deleteBeforeReplace } = answer;
    const diffs = changedKeys(oldInputs ?? olds, news);
    const said = typeof answer.changes === "boolean" ? (answer.changes as boolean) : undefined;
    // The engine would count a change of code as one of the resource, as Pulumi does for a closure.
    const inferred = found.info ? diffs.length + replaces.length > 0 : undefined;
    const hasChanges = said ?? inferred;
    if (hasChanges === false) return { changes: "none" };
    return {
      changes: hasChanges ? "some" : "unknown",
      replaces,
      stables,
      deleteBeforeReplace,
      diffs: hasChanges ? diffs : [],
    };
  }

  async create({ urn, properties }: Rpc.CreateRequest): Promise<Rpc.CreateResponseInit> {
    const found = await this.lookup.find(urn, "create", providerText(properties));
    const result = await call(found, "create", [properties], properties);
    const { id, outs } = result === NO_METHOD ? ({} as JsonMap) : (result ?? {});
    if (id === "" || (typeof id !== "string" && typeof id !== "number")) {
      throw new Error("The provider's create returned no ID. It must return `{ id, outs }`.");
    }
    return { id: String(id), properties: outputsOf(found, fromPlain(outs, properties), properties) };
  }

  async read({ urn, id, properties, inputs = {} }: Rpc.ReadRequest): Promise<Rpc.ReadResponseInit> {
    const source = PROVIDER_KEY in inputs ? inputs : properties;
    const isImport = !(PROVIDER_KEY in source);
    const found = await this.lookup.find(urn, "read", providerText(source));
    const result = await call(found, "read", [id, properties]);
    if (result === NO_METHOD) {
      if (isImport) throw new Error("The resource cannot be imported, because its provider has no read method.");
      return { id, properties, inputs };
    }
    if (!result)
      throw new Error(
        "The provider's read returned nothing. It must return `{ id, props }`, or `{}` if the resource is gone.",
      );
    if (typeof result["id"] !== "string" && typeof result["id"] !== "number") return {};
    const outputs = fromPlain(result["props"], properties, inputs);
    const assumedInputs = isImport ? pick(outputs, found.info?.inputNames ?? []) : inputs;
    const newInputs = result["inputs"] ? fromPlain(result["inputs"], inputs, properties) : assumedInputs;
    const provider = isImport ? await this.providerInput(urn, found, source) : source[PROVIDER_KEY]!;
    return {
      id: String(result["id"]),
      properties: outputsOf(found, outputs, source),
      inputs: { ...newInputs, [PROVIDER_KEY]: provider },
    };
  }

  async update({ urn, id, olds, news }: Rpc.UpdateRequest): Promise<Rpc.UpdateResponseInit> {
    const found = await this.lookup.find(urn, "update", providerText(news));
    const result = await call(found, "update", [id, olds, news], news, olds);
    const outs = result === NO_METHOD ? undefined : result?.["outs"];
    // Forgetting the outputs would leave `delete` with nothing to go by.
    const outputs = outs ? fromPlain(outs, news, olds) : { ...olds, ...pick(news, Object.keys(olds)) };
    return { properties: outputsOf(found, outputs, news) };
  }

  async delete({ urn, id, properties, oldInputs }: Rpc.DeleteRequest): Promise<void> {
    const found = await this.lookup.find(urn, "delete", providerText(oldInputs) || providerText(properties));
    await call(found, "delete", [id, properties]);
  }

  private async providerInput(
    urn: string,
    { site, info }: FoundProvider,
    given: PropertyMap,
  ): Promise<PropertyMap[string]> {
    if (!info) return given[PROVIDER_KEY] ?? null;
    if (!this.programs.has(site)) this.programs.set(site, site.storeProgram(undefined));
    const { kind, siblings, callers } = info;
    return makeSecret(
      formatStored({ key: keyOf(urn), kind, siblings, callers, program: await this.programs.get(site) }),
    );
  }
}

export function launchDynamicProvider(access: ProgramAccess, stack: SavedStack, link: EngineLink): RunningProvider {
  const lookup = new ProviderLookup(access, stack, link);
  const client = localClient(ResourceProvider, new DynamicProvider(lookup));
  // The engine tells a dead process from a refusal by the error's own code, which `RpcError` would hide.
  const keepCause = <Request, Response>(method: (request: Request) => Promise<Response>) => {
    return (request: Request): Promise<Response> =>
      method(request).catch((error: Error) => Promise.reject(isUserError(error.cause) ? error.cause : error));
  };
  const changes = {
    create: keepCause(client.create),
    update: keepCause(client.update),
    delete: keepCause(client.delete),
  };
  return { client: { ...client, ...changes }, stop: () => lookup.stop() };
}
