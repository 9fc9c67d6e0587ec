import type { ResourceProvider } from "@purlin/protocol/messages";
import type { Handlers } from "@purlin/protocol/rpc";
import { urnType, type Urn } from "@purlin/protocol/urn";
import type { PropertyMap } from "@purlin/protocol/values";
import type { Components } from "./components.js";
import { checkConfig, configure, diffConfig } from "./config.js";
import { invoke } from "./functions.js";
import { Locator } from "./locator.js";
import { Members } from "./members.js";
import { create, remove, update } from "./resource/apply.js";
import { check } from "./resource/check.js";
import { diff } from "./resource/diff.js";
import { ResourceKind, type ResourceCode } from "./resource/kind.js";
import { read } from "./resource/read.js";
import { ServedProvider, type ServedProviderOptions } from "./served-provider.js";

export interface ProviderHandlers {
  readonly handlers: Handlers<typeof ResourceProvider>;
  /** A resource's saved inputs in the form that this release takes. */
  upgradedInputs(urn: string, saved: PropertyMap): Promise<PropertyMap>;
  close(): void;
}

const ACCEPTS = { acceptSecrets: true, acceptResources: true, acceptOutputs: true };

/** One instance of a provider, to serve over gRPC or to call in the engine's process. */
export function providerHandlers(options: ServedProviderOptions): ProviderHandlers {
  const served = new ServedProvider(options);
  const { definition, schema } = served;
  const locator = new Locator(served);
  const resources = new Members(schema, "resource", definition.resources, schema.resources);
  const functions = new Members(schema, "function", definition.functions, schema.functions);
  const kinds = new Map<string, ResourceKind>();
  let components: Promise<Components> | undefined;

  function kindOf({ urn }: { urn: string }): ResourceKind {
    const { token, code, schema: resource } = resources.get(urnType(urn as Urn));
    if (!kinds.has(token)) kinds.set(token, new ResourceKind(served, locator, resource, code as ResourceCode));
    return kinds.get(token)!;
  }

  // Components need the whole SDK, which a provider without them never loads.
  function loadComponents(): Promise<Components> {
    return (components ??= import("./components.js").then(({ Components }) => new Components(served)));
  }

  const handlers: Handlers<typeof ResourceProvider> = {
    handshake({ engineAddress }) {
      served.engineAddress = engineAddress || served.engineAddress;
      return ACCEPTS;
    },
    attach({ address }) {
      served.engineAddress = address;
    },
    getPluginInfo: () => ({ version: schema.version }),
    getSchema: () => ({ schema: JSON.stringify(options.schema) }),
    checkConfig: (request) => checkConfig(served, request),
    diffConfig: (request) => diffConfig(served, request),
    async configure({ args }) {
      await configure(served, args);
      return { ...ACCEPTS, supportsPreview: true };
    },
    check: (request) => check(kindOf(request), request),
    diff: (request) => diff(kindOf(request), request),
    create: (request) => create(kindOf(request), request),
    read: (request) => read(kindOf(request), request),
    update: (request) => update(kindOf(request), request),
    delete: (request) => remove(kindOf(request), request),
    invoke: (request) => invoke(served, functions, request),
    construct: async (request) => (await loadComponents()).construct(request),
    call: async (request) => (await loadComponents()).call(request),
    cancel: () => served.cancel(),
  };
  const upgradedInputs = (urn: string, saved: PropertyMap): Promise<PropertyMap> => kindOf({ urn }).saved.inputs(saved);
  return { handlers, upgradedInputs, close: () => served.close() };
}
