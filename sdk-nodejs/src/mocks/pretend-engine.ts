// The part of the engine that tests need: URNs, transforms and look-ups. A `Pretender` plays the providers.
import * as messages from "@purlin/protocol/messages";
import { localClient } from "@purlin/protocol/rpc";
import { createUrn, parseUrn } from "@purlin/protocol/urn";
import type { PropertyMap } from "@purlin/protocol/values";
import { complete } from "@purlin/protocol/wire";
import { handlerFor, transformBehind } from "../callbacks/registry.js";
import type { InvokeTransform } from "../invoke-options.js";
import type { ResourceTransform } from "../resource/options.js";
import type { MonitorClient, Scope } from "../scope/scope.js";

export interface ResourceRequest {
  readonly urn: string;
  readonly type: string;
  readonly name: string;
  readonly parent: string;
  readonly custom: boolean;
  readonly inputs: PropertyMap;
  readonly options: messages.ResourceOptions;
  /** Set when the resource is read and not managed. */
  readonly readId?: string;
  /** Its own, without those of its ancestors and the stack. */
  readonly transforms?: ResourceTransform[];
}

export interface PretendedResource {
  readonly id: string;
  readonly outputs: PropertyMap;
}

export interface Pretender {
  resource(request: ResourceRequest): Promise<PretendedResource>;
  call(token: string, args: PropertyMap, provider: string): Promise<PropertyMap>;
  setOutputs(urn: string, outputs: PropertyMap): void;
  find(urn: string): PretendedResource | undefined;
  /** A pretender that takes transforms runs them itself, or not at all. */
  readonly takeTransform?: (transform: ResourceTransform) => void;
  readonly takeInvokeTransform?: (transform: InvokeTransform) => void;
}

function optionsOf(request: messages.RegisterResourceRequest): messages.ResourceOptions {
  return complete(messages.ResourceOptions, {
    ...request,
    dependsOn: request.dependencies,
    deleteBeforeReplace: request.deleteBeforeReplaceDefined ? request.deleteBeforeReplace : undefined,
    import: request.importId,
    hideDiff: request.hideDiffs,
  });
}

export function pretendEngine(scope: Scope, pretender: Pretender): MonitorClient {
  const stackTransforms: messages.Callback[] = [];
  const invokeTransforms: messages.Callback[] = [];
  const transformsByUrn = new Map<string, readonly messages.Callback[]>();
  const idsByType = new Map<string, Set<string>>();

  function urnFor({ parent, type, name }: { parent: string; type: string; name: string }): string {
    const { stack = "", project = "" } = scope.store.settings.options;
    return createUrn(stack, project, parseUrn(parent), type, name);
  }

  function callBack<Response>({ token }: messages.Callback, request: object): Promise<Response> {
    return handlerFor(scope, token).handle(request) as Promise<Response>;
  }

  async function pretend(request: ResourceRequest): Promise<PretendedResource> {
    const resource = await pretender.resource(request);
    const ids = idsByType.get(request.type) ?? new Set();
    idsByType.set(request.type, ids.add(resource.id));
    return resource;
  }

  function registerStackTransform(callback: messages.Callback): void {
    if (pretender.takeTransform) pretender.takeTransform(transformBehind(scope, callback));
    else stackTransforms.push(callback);
  }

  function registerStackInvokeTransform(callback: messages.Callback): void {
    if (pretender.takeInvokeTransform) pretender.takeInvokeTransform(transformBehind(scope, callback));
    else invokeTransforms.push(callback);
  }

  async function registerResource(request: messages.RegisterResourceRequest): Promise<object> {
    const { type, name, parent, custom } = request;
    const urn = urnFor(request);
    const own = request.transforms.map((callback) => transformBehind<ResourceTransform>(scope, callback));
    const transforms = pretender.takeTransform ? [] : [...request.transforms, ...(transformsByUrn.get(parent) ?? [])];
    if (transforms.length > 0) transformsByUrn.set(urn, transforms);
    let [properties, options] = [request.object, optionsOf(request)];
    for (const callback of [...transforms, ...stackTransforms]) {
      const given = { type, name, parent, custom, properties, options };
      const result = await callBack<messages.TransformResponseInit>(callback, given);
      [properties, options] = [result.properties ?? {}, complete(messages.ResourceOptions, result.options ?? {})];
    }
    const { id, outputs } = await pretend({
      urn,
      type,
      name,
      parent,
      custom,
      inputs: properties,
      options,
      transforms: own,
    });
    return { urn, id, object: outputs };
  }

  async function readResource(request: messages.ReadResourceRequest): Promise<object> {
    const { type, name, parent, properties, id } = request;
    const urn = urnFor(request);
    const options = complete(messages.ResourceOptions, { ...request, dependsOn: request.dependencies });
    const asked = { urn, type, name, parent, custom: true, inputs: properties, options, readId: id };
    return { urn, properties: (await pretend(asked)).outputs };
  }

  function getResource(urn: string): PropertyMap {
    const found = pretender.find(urn);
    if (!found) throw new Error(`No resource with the URN ${urn} has been registered.`);
    return { urn, id: found.id, state: found.outputs };
  }

  async function invoke(request: messages.ResourceInvokeRequest): Promise<object> {
    if (request.tok === "pulumi:pulumi:getResource") return { return: getResource(request.args["urn"] as string) };
    let current: messages.TransformInvokeResponseInit = { args: request.args, options: request };
    for (const callback of invokeTransforms) current = await callBack(callback, { token: request.tok, ...current });
    return { return: await pretender.call(request.tok, current.args ?? {}, current.options?.provider ?? "") };
  }

  return localClient(messages.ResourceMonitor, {
    registerResource,
    readResource,
    invoke,
    call: async ({ tok, args, provider }) => ({ return: await pretender.call(tok, args, provider) }),
    registerResourceOutputs: ({ urn, outputs }) => pretender.setOutputs(urn, outputs),
    existsResource: ({ type, id }) => ({ exists: idsByType.get(type)?.has(id) ?? false }),
    registerStackTransform,
    registerStackInvokeTransform,
    registerPackage: ({ name, parameterization, extension }) => ({
      ref: `mock-${(parameterization ?? extension)?.name ?? name}`,
    }),
    // There is no saved state under mocks, so no migration runs.
    getDeploymentInfo: () => ({ supportedFeatures: ["invokeDependsOn", "stateMigrations"] }),
    supportsFeature: ({ id }) => ({ hasSupport: id !== "outputValues" }),
    // No step is taken under mocks, so no hook runs.
    registerResourceHook: () => {},
    registerErrorHook: () => {},
    signalAndWaitForShutdown: () => {},
  });
}
