// A Terraform provider behind the engine's provider interface.
import { ResourceProvider, type Parameterization } from "@purlin/protocol/messages";
import { localClient, type Client, type Handlers } from "@purlin/protocol/rpc";
import { valuesEqual, type PropertyMap } from "@purlin/protocol/values";
import { errorCode } from "@purlin/support";
import { UserError } from "../../error-codes.js";
import { catchingEach } from "../plugin/catching.js";
import { PLUGIN_CRASHED } from "../plugin/start.js";
import { withAssetPaths } from "../values/asset-paths.js";
import { createResource, deleteResource, updateResource } from "./apply.js";
import { diffResource } from "./diff.js";
import { invokeDataSource } from "./invoke.js";
import { readResource } from "./read.js";
import { BridgedProvider, type LoadedProvider, type Warn } from "./bridged-provider.js";

export interface BridgeOptions {
  /** Starts the provider that a package's parameter names. The bridge stops it. */
  readonly load: (parameter: Parameterization) => Promise<LoadedProvider>;
  readonly warn: Warn;
}

export interface Bridge {
  readonly client: Client<typeof ResourceProvider>;
  stop(): Promise<void>;
}

const ABILITIES = { acceptSecrets: true, supportsAutonamingConfiguration: true } as const;

function changedKeys(olds: PropertyMap, news: PropertyMap): string[] {
  return Object.keys({ ...olds, ...news }).filter((key) => !valuesEqual(olds[key], news[key]));
}

function resourceHandlers(bridged: () => BridgedProvider): Handlers<typeof ResourceProvider> {
  return {
    async checkConfig(request) {
      await bridged().assets.write(request.news);
      return bridged().checkSettings(request);
    },
    // As in Terraform, new settings replace nothing by themselves: each resource's plan decides.
    diffConfig({ olds, oldInputs, news }) {
      const diffs = changedKeys(oldInputs ?? olds, news);
      return { changes: diffs.length > 0 ? "some" : "none", diffs };
    },
    async configure({ urn = "", args }) {
      await bridged().assets.write(args);
      await bridged().configure(urn, args);
      return { ...ABILITIES, supportsPreview: true };
    },
    async check(request) {
      await bridged().assets.write(request.news);
      return bridged().check(request);
    },
    diff(request) {
      if (!bridged().isConfigured) return { changes: "unknown", deleteBeforeReplace: true };
      return diffResource(bridged().resource(request.urn, request.news, request.olds), request);
    },
    async create(request) {
      if (!bridged().isConfigured && request.preview) return { properties: withAssetPaths(request.properties) };
      await bridged().assets.write(request.properties);
      return createResource(bridged().resource(request.urn, request.properties), request);
    },
    async update(request) {
      if (!bridged().isConfigured && request.preview) return { properties: withAssetPaths(request.news) };
      await bridged().assets.write(request.news);
      return updateResource(bridged().resource(request.urn, request.news, request.olds), request);
    },
    delete: (request) => deleteResource(bridged().resource(request.urn, {}, request.properties), request),
    read(request) {
      const { urn, id, inputs, properties } = request;
      if (!bridged().isConfigured) return { id, properties, inputs };
      return readResource(bridged().resource(urn, inputs ?? properties, properties).calls, request);
    },
    async invoke(request) {
      if (!bridged().isConfigured) return {};
      await bridged().assets.write(request.args);
      const { calls, args } = bridged().dataSource(request.tok, request.args);
      return invokeDataSource(calls, args);
    },
  };
}

/** The engine must be able to tell a plugin's death, after which a change's outcome is unknown, from a refusal. */
function unwrapCrash(error: Error): Promise<never> {
  return Promise.reject(errorCode(error.cause) === PLUGIN_CRASHED ? error.cause : error);
}

function withoutParameter(): UserError {
  return new UserError("terraform-provider was not told which Terraform provider to run.", {
    code: "terraform/no-parameter",
    fix: "Use it through a package made by `purlin package add terraform-provider SOURCE`.",
  });
}

/** One bridge serves one configuration of one provider, through one process. */
export function createBridge({ load, warn }: BridgeOptions): Bridge {
  let loading: Promise<LoadedProvider> | undefined;
  let current: BridgedProvider | undefined;
  const bridged = (): BridgedProvider => {
    if (!current) throw withoutParameter();
    return current;
  };
  const client = localClient(ResourceProvider, {
    ...resourceHandlers(bridged),
    handshake: () => ABILITIES,
    getPluginInfo: () => ({ version: current?.provider.version }),
    async parameterize({ value }) {
      if (!value) throw withoutParameter();
      const provider = await (loading ??= load(value));
      current ??= new BridgedProvider(provider, warn);
      return { name: value.name, version: value.version };
    },
    async cancel() {
      await current?.provider.plugin.client.stopProvider({});
    },
  });
  return {
    client: catchingEach(ResourceProvider, client, unwrapCrash),
    async stop(): Promise<void> {
      const provider = await loading?.catch(() => undefined);
      await provider?.plugin.stop();
      current?.assets.release();
    },
  };
}
