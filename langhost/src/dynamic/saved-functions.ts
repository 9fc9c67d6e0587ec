// A replayed program may need the answer of a provider's function to reach its dynamic resources, or to set them up.
import type { ResourceInvokeRequest, ResourceInvokeResponseInit } from "@purlin/protocol/messages";
import { packageOfType, parseProviderReference, PROVIDER_TYPE_PREFIX, urnName, type Urn } from "@purlin/protocol/urn";
import { downgrade, isMap, revealSecrets, type PropertyMap, type PropertyValue } from "@purlin/protocol/values";
import type { EngineLink, RunningProvider, SavedResource, SavedStack } from "../types.js";

const PLAIN = { secrets: false, resources: false, outputs: false };

const textOf = (value: PropertyValue | undefined): string | undefined =>
  typeof value === "string" ? value : undefined;

export async function resourcesOf({ resources }: SavedStack): Promise<readonly SavedResource[]> {
  return typeof resources === "function" ? resources() : resources;
}

/** Calls functions on the providers in the saved state, with the settings that they were saved with. */
export class SavedFunctions {
  private readonly running = new Map<string, Promise<RunningProvider>>();
  private readonly launched: Promise<RunningProvider>[] = [];

  constructor(
    private readonly stack: SavedStack,
    private readonly engine: EngineLink,
  ) {}

  async invoke({ tok, args, provider }: ResourceInvokeRequest): Promise<ResourceInvokeResponseInit> {
    const saved = await this.savedProvider(packageOfType(tok), provider);
    if (!saved || !this.stack.plugins) throw new Error(`The function ${tok} cannot be called outside an update.`);
    if (!this.running.has(saved.urn)) this.running.set(saved.urn, this.start(saved));
    const { client } = await this.running.get(saved.urn)!;
    return client.invoke({ tok, args: downgrade(args, PLAIN) });
  }

  async stop(): Promise<void> {
    await Promise.allSettled(this.launched.map(async (provider) => (await provider).stop()));
  }

  private async savedProvider(packageName: string, reference: string): Promise<SavedResource | undefined> {
    const urn = parseProviderReference(reference)?.urn;
    const isDefault = ({ type, urn: candidate }: SavedResource): boolean =>
      type === PROVIDER_TYPE_PREFIX + packageName && /^default(_|$)/.test(urnName(candidate as Urn));
    return (await resourcesOf(this.stack)).findLast((resource) => (urn ? resource.urn === urn : isDefault(resource)));
  }

  private async start({ type, inputs }: SavedResource): Promise<RunningProvider> {
    const { __internal: given, ...settings } = revealSecrets(inputs ?? {}) as PropertyMap;
    const internal = isMap(given) ? given : {};
    const [name, version] = [packageOfType(type), textOf(settings["version"])];
    const parameter = textOf(internal["parameterization"]);
    const plugin = {
      name: textOf(internal["name"]) ?? name,
      version: parameter === undefined ? version : textOf(internal["version"]),
      downloadUrl: textOf(internal["pluginDownloadURL"] ?? settings["pluginDownloadURL"]),
    };
    const launching = this.stack.plugins!.launchProvider(plugin, this.engine);
    this.launched.push(launching);
    const provider = await launching;
    if (parameter !== undefined) {
      await provider.client.parameterize({ value: { name, version, value: Buffer.from(parameter, "base64") } });
    }
    const variables = Object.entries(settings).map(([key, value]) => [
      `${name}:config:${key}`,
      textOf(value) ?? JSON.stringify(value),
    ]);
    await provider.client.configure({
      args: settings,
      variables: Object.fromEntries(variables) as Record<string, string>,
    });
    return provider;
  }
}
