import type { ResourceProvider } from "@purlin/protocol/messages";
import type { Handlers } from "@purlin/protocol/rpc";
import { urnType, type Urn } from "@purlin/protocol/urn";
import type { Components } from "./components.js";
import { checkConfig, configure, diffConfig } from "./config.js";
import { invoke } from "./functions.js";
import { Locator } from "./locator.js";
import { Members } from "./members.js";
import { ResourceServer } from "./resource.js";
import { ServedProvider, type ServedProviderOptions } from "./served-provider.js";

export interface ProviderHandlers {
  readonly handlers: Handlers<typeof ResourceProvider>;
  close(): void;
}

const ACCEPTS = { acceptSecrets: true, acceptResources: true, acceptOutputs: true };

/** One instance of a provider, to serve over gRPC or to call in the engine's process. */
export function providerHandlers(options: ServedProviderOptions): ProviderHandlers {
  const served = new ServedProvider(options);
  const { definition, schema } = options;
  const locator = new Locator(served);
  const resources = new Members(schema, "resource", definition.resources, schema.resources);
  const functions = new Members(schema, "function", definition.functions, schema.functions);
  const servers = new Map<string, ResourceServer>();
  let components: Promise<Components> | undefined;

  function serverFor({ urn }: { urn: string }): ResourceServer {
    const type = urnType(urn as Urn);
    const { code, schema: resourceSchema } = resources.get(type);
    const make = (client: unknown): never => (typeof code === "function" ? new code(client) : code) as never;
    if (!servers.has(type)) servers.set(type, new ResourceServer(served, locator, resourceSchema, make));
    return servers.get(type)!;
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
    getSchema: () => ({ schema: JSON.stringify(schema) }),
    checkConfig: (request) => checkConfig(served, request),
    diffConfig: (request) => diffConfig(served, request),
    async configure({ args }) {
      await configure(served, args);
      return { ...ACCEPTS, supportsPreview: true };
    },
    check: (request) => serverFor(request).check(request),
    diff: (request) => serverFor(request).diff(request),
    create: (request) => serverFor(request).create(request),
    read: (request) => serverFor(request).read(request),
    update: (request) => serverFor(request).update(request),
    delete: (request) => serverFor(request).delete(request),
    invoke: (request) => invoke(served, functions, request),
    construct: async (request) => (await loadComponents()).construct(request),
    call: async (request) => (await loadComponents()).call(request),
    cancel: () => served.cancel(),
  };
  return { handlers, close: () => served.close() };
}
