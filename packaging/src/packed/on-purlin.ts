// Serves a package's provider on this copy of Purlin. Launchers reach it as `purlin/plugin-v1`.
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { aliasSdk } from "@purlin/langhost/loader/sdk-alias";
import type { ResourceProvider } from "@purlin/protocol/messages";
import { RpcCode, RpcError, type Handlers } from "@purlin/protocol/rpc";
import type { PackageSpec } from "@purlin/schema";
import { adaptHandlers, useInference } from "@purlin/sdk-nodejs/provider/hosting";
import { implementedComponents, implementedPart } from "./implemented.js";
import { refusalOf } from "./major-version.js";
import { checkHostName, type PackedPlugin } from "./plugin.js";
import { exportedTokens, serveExports } from "./serve-exports.js";

type ProviderHandlers = Handlers<typeof ResourceProvider>;

/** The installed Purlin, or the small copy inside a provider's package. */
const OWN_PACKAGE = dirname(createRequire(__filename).resolve("purlin/package.json"));

function asPackage(handlers: ProviderHandlers, { schema }: PackedPlugin): ProviderHandlers {
  return {
    ...handlers,
    getPluginInfo: () => ({ version: schema.version }),
    checkConfig(request) {
      const refusal = refusalOf(schema, request.news.version);
      if (refusal) throw new RpcError(RpcCode.invalidArgument, refusal);
      if (!handlers.checkConfig) throw new RpcError(RpcCode.unimplemented, "The provider has no settings to check.");
      return handlers.checkConfig(request);
    },
  };
}

export async function servePackage(plugin: PackedPlugin): Promise<void> {
  const { schema } = plugin;
  // The packages that a component uses must register their resources with the same SDK as the component.
  aliasSdk(OWN_PACKAGE);
  adaptHandlers((handlers) => asPackage(handlers, plugin));
  useInference(() => ({
    packageFolderOf: () => plugin.folder,
    versionOf: () => schema.version,
    async inferComponents(_, header, names) {
      checkHostName((header as { name: string }).name, plugin);
      return implementedComponents(schema, names) as never;
    },
  }));
  const exported = await plugin.load();
  const findSchema = async (): Promise<PackageSpec> => implementedPart(schema, exportedTokens(exported, schema));
  if (await serveExports(exported, findSchema, process.argv.slice(2))) return;
  throw new Error("The provider's entry exports no provider or component, and started no server.");
}
