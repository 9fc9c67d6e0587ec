// The provider plugin of dynamic resources, which passes each call to the object that `ProviderLookup` finds.
import { ResourceProvider } from "@purlin/protocol/messages";
import type * as Rpc from "@purlin/protocol/messages";
import { localClient, type Handlers } from "@purlin/protocol/rpc";
import {
  containsUnknown,
  getProperty,
  makeSecret,
  savedSettingsOutput,
  SETTINGS_KEY,
  valuesEqual,
  type PropertyMap,
} from "@purlin/protocol/values";
import { PROVIDER_KEY } from "@purlin/sdk-nodejs/host";
import { createdWithoutId, mayRepeatId, usableId } from "@purlin/sdk-nodejs/provider/hosting";
import { isUserError, packageVersion } from "@purlin/support";
import type { EngineLink, ProgramConfig, RunningProvider, SavedStack } from "../types.js";
import { Locator } from "./locator.js";
import { ProviderLookup, providerText, type FoundProvider, type ProgramAccess } from "./lookup.js";
import { NO_METHOD, ProviderCaller } from "./provider-caller.js";
import { sameValues, savedSettings, settingsOf } from "./settings.js";
import { keyOf, type JsonMap, type ProviderSite } from "./site.js";
import { formatStored, parseStored } from "./stored.js";
import { fromPlain, withoutProvider } from "./values.js";

function changedKeys(olds: PropertyMap, news: PropertyMap): string[] {
  const keys = new Set([...Object.keys(olds), ...Object.keys(news)]);
  keys.delete(PROVIDER_KEY);
  keys.delete(SETTINGS_KEY);
  return [...keys].filter((key) => !valuesEqual(getProperty(olds, key), getProperty(news, key)));
}

function pick(properties: PropertyMap, names: readonly string[]): PropertyMap {
  return Object.fromEntries(Object.entries(properties).filter(([name]) => names.includes(name)));
}

function keptSettings(outputs: PropertyMap): PropertyMap {
  return pick(outputs, [SETTINGS_KEY]);
}

class DynamicProvider implements Handlers<typeof ResourceProvider> {
  private readonly programs = new WeakMap<ProviderSite, Promise<string | undefined>>();
  private readonly locator: Locator;
  /** The URNs of the resources that are being made anew, because today's config does not find them. */
  private readonly leftBehind = new Set<string>();
  /** By URN, the outputs that `diff` has said an update leaves as they are. */
  private readonly stables = new Map<string, readonly string[]>();

  constructor(
    private readonly lookup: ProviderLookup,
    private readonly config: ProgramConfig,
  ) {
    this.locator = new Locator(lookup, config);
  }

  getPluginInfo = (): Rpc.PluginInfoInit => ({ version: packageVersion() });
  // Engines make no use of `stables`, so previews are answered here, with no call of the provider's code.
  configure = (): Rpc.ConfigureResponseInit => ({ acceptSecrets: true, supportsPreview: true });
  cancel = (): void => {};

  async check({ urn, olds, news }: Rpc.CheckRequest): Promise<Rpc.CheckResponseInit> {
    // A closure that captures an Output may not be known in a preview.
    if (containsUnknown(news[PROVIDER_KEY] ?? null)) return { inputs: news };
    const found = await this.lookup.find(urn, "check", providerText(news));
    const result = await this.callerOf(found).call("check", [olds, news]);
    const { inputs, failures } = result === NO_METHOD ? ({} as JsonMap) : (result ?? {});
    const checked = inputs ? fromPlain(inputs, news) : news;
    const listed = (Array.isArray(failures) ? failures : []) as { property?: string; reason?: string }[];
    return {
      inputs: { ...checked, [PROVIDER_KEY]: await this.providerInput(urn, found, news, olds) },
      failures: listed.map(({ property = "", reason = "" }) => ({ property, reason })),
    };
  }

  async diff(request: Rpc.DiffRequest): Promise<Rpc.DiffResponseInit> {
    const { urn, id, olds, news } = request;
    const found = await this.lookup.find(urn, "diff", providerText(news) || providerText(olds));
    const diff = await this.diffWith(found, request);
    this.stables.set(urn, diff.stables ?? []);
    if (diff.changes === "none") return diff;
    const { whereabouts, keys } = await this.locator.locate(request, found);
    if (whereabouts === "left-behind") this.leftBehind.add(urn);
    if (whereabouts === "unsure" && mayRepeatId(id, urn, news)) return { ...diff, deleteBeforeReplace: true };
    const wouldMissIt = whereabouts === "left-behind" && !diff.replaces?.length;
    return wouldMissIt ? { ...diff, changes: "some", replaces: keys } : diff;
  }

  private async diffWith(
    found: FoundProvider,
    { id, olds, news, oldInputs }: Rpc.DiffRequest,
  ): Promise<Rpc.DiffResponseInit> {
    const result = await this.callerOf(found).call("diff", [id, olds, news]);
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

  async create({ urn, properties, preview }: Rpc.CreateRequest): Promise<Rpc.CreateResponseInit> {
    if (preview) return { properties };
    const found = await this.lookup.find(urn, "create", providerText(properties));
    const caller = this.callerOf(found);
    const change = { inputs: properties, olds: {}, settings: this.settingsUsed(found, this.leftBehind.has(urn)) };
    const result = await caller.call("create", [properties], change);
    const { id: given, outs } = result === NO_METHOD ? ({} as JsonMap) : (result ?? {});
    const id = usableId(given);
    if (id === undefined) throw createdWithoutId();
    return { id, properties: caller.outputsAfter(id, outs, change) };
  }

  async read(request: Rpc.ReadRequest): Promise<Rpc.ReadResponseInit> {
    const { urn, properties, inputs = {} } = request;
    const source = PROVIDER_KEY in inputs ? inputs : properties;
    const call = { urn, method: "read", text: providerText(source), saved: savedSettings(properties) } as const;
    return this.lookup.useForSaved(call, (found) => this.readWith(found, request, source));
  }

  private async readWith(
    found: FoundProvider,
    { urn, id, properties, inputs = {} }: Rpc.ReadRequest,
    source: PropertyMap,
  ): Promise<Rpc.ReadResponseInit> {
    const isImport = !(PROVIDER_KEY in source);
    const caller = this.callerOf(found);
    const result = await caller.call("read", [id, properties]);
    if (result === NO_METHOD) {
      if (isImport) throw new Error("The resource cannot be imported, because its provider has no read method.");
      return { id, properties, inputs };
    }
    if (typeof result?.["id"] !== "string") return {};
    const outputs = result["props"] ? fromPlain(result["props"], properties, inputs) : withoutProvider(properties);
    const assumedInputs = isImport ? pick(outputs, found.info?.inputNames ?? []) : inputs;
    const newInputs = result["inputs"] ? fromPlain(result["inputs"], inputs, properties) : assumedInputs;
    const provider = isImport ? await this.providerInput(urn, found, source, {}) : source[PROVIDER_KEY]!;
    return {
      id: result["id"],
      properties: caller.outputs(outputs, source, isImport ? this.settingsUsed(found) : keptSettings(properties)),
      inputs: { ...newInputs, [PROVIDER_KEY]: provider },
    };
  }

  async update(request: Rpc.UpdateRequest): Promise<Rpc.UpdateResponseInit> {
    const { urn, olds, news, preview } = request;
    if (preview) return { properties: { ...news, ...pick(olds, this.stables.get(urn) ?? []) } };
    const text = providerText(news);
    const current = await this.lookup.find(urn, "update", text);
    const { settings: saved } = await this.locator.locate(request, current);
    if (!saved) return this.updateWith(current, request);
    return this.lookup.useForSaved({ urn, method: "update", text, saved }, (found) => this.updateWith(found, request));
  }

  private async updateWith(
    found: FoundProvider,
    { id, olds, news }: Rpc.UpdateRequest,
  ): Promise<Rpc.UpdateResponseInit> {
    const caller = this.callerOf(found);
    const change = { inputs: news, olds, settings: keptSettings(olds) };
    const result = await caller.call("update", [id, olds, news], change);
    const settings = result === NO_METHOD ? change.settings : this.settingsUsed(found);
    const outs = result === NO_METHOD ? undefined : result?.["outs"];
    if (outs) return { properties: caller.outputsAfter(id, outs, { ...change, settings }) };
    // Forgetting the outputs would leave `delete` with nothing to go by.
    return { properties: caller.outputs({ ...olds, ...pick(news, Object.keys(olds)) }, news, settings) };
  }

  async delete({ urn, id, properties, oldInputs }: Rpc.DeleteRequest): Promise<void> {
    const text = providerText(oldInputs) || providerText(properties);
    const call = { urn, method: "delete", text, saved: savedSettings(properties) } as const;
    await this.lookup.useForSaved(call, (found) => this.callerOf(found).call("delete", [id, properties]));
  }

  private callerOf(found: FoundProvider): ProviderCaller {
    return new ProviderCaller(found, this.config);
  }

  /** A serialized closure holds what it captured, and sees config only through `configure`. */
  private settingsUsed({ target, config = this.config }: FoundProvider, moved = false): PropertyMap {
    const seesConfig = "key" in target || target.source.includes("configure");
    return seesConfig ? savedSettingsOutput({ ...settingsOf(config), moved }) : {};
  }

  private async providerInput(
    urn: string,
    { site, info }: FoundProvider,
    given: PropertyMap,
    olds: PropertyMap,
  ): Promise<PropertyMap[string]> {
    if (!info) return given[PROVIDER_KEY] ?? null;
    if (!this.programs.has(site)) this.programs.set(site, site.storeProgram(undefined));
    const { kind, siblings, callers } = info;
    // The first release kept settings only in the stored program, which this one is about to replace.
    const first = this.lookup.firstSettings(parseStored(providerText(olds)));
    const settings = first && !sameValues(first, settingsOf(this.config)) ? first : undefined;
    const program = await this.programs.get(site);
    return makeSecret(formatStored({ key: keyOf(urn), kind, siblings, callers, program, settings }));
  }
}

export function launchDynamicProvider(access: ProgramAccess, stack: SavedStack, link: EngineLink): RunningProvider {
  const lookup = new ProviderLookup(access, stack, link);
  const client = localClient(ResourceProvider, new DynamicProvider(lookup, stack.config));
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
