// A replayed program may need the answer of a provider's function to reach its dynamic resources, or to set them up.
import type * as Rpc from "@purlin/protocol/messages";
import {
  createUrn,
  packageOfType,
  parseProviderReference,
  PROVIDER_TYPE_PREFIX,
  urnName,
  type Urn,
} from "@purlin/protocol/urn";
import { downgrade, isMap, revealSecrets, type PropertyMap, type PropertyValue } from "@purlin/protocol/values";
import type { EngineLink, RunningProvider, SavedResource, SavedStack } from "../types.js";

type Wish = Pick<Rpc.ResourceInvokeRequest, "provider" | "packageRef">;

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
  private readonly packages: Rpc.RegisterPackageRequest[] = [];

  constructor(
    private readonly stack: SavedStack,
    private readonly engine: EngineLink,
  ) {}

  /** Returns the package's reference. */
  registerPackage(request: Rpc.RegisterPackageRequest): string {
    return String(this.packages.push(request) - 1);
  }

  async invoke(request: Rpc.ResourceInvokeRequest): Promise<Rpc.ResourceInvokeResponseInit> {
    const { tok, args } = request;
    const { client } = await this.providerFor(tok, request);
    return client.invoke({ tok, args: downgrade(args, PLAIN) });
  }

  async exists(request: Rpc.ExistsResourceRequest): Promise<Rpc.ExistsResourceResponseInit> {
    const { type, id, properties } = request;
    const { client } = await this.providerFor(type, request);
    const urn = createUrn(this.stack.stack, this.stack.project, undefined, type, "exists");
    const found = await client.read({ urn, type, name: urnName(urn), id, inputs: downgrade(properties, PLAIN) });
    return { exists: found.id !== "" };
  }

  async stop(): Promise<void> {
    await Promise.allSettled(this.launched.map(async (provider) => (await provider).stop()));
  }

  private async providerFor(token: string, { provider, packageRef }: Wish): Promise<RunningProvider> {
    const { name, extension } = (packageRef && this.packages[Number(packageRef)]) || {};
    const saved = await this.savedProvider(extension && name ? name : packageOfType(token), provider);
    if (!saved || !this.stack.plugins) throw new Error(`The provider of ${token} cannot be asked outside an update.`);
    const base = this.once(saved.urn, () => this.start(saved));
    if (!extension) return base;
    return this.once(`${saved.urn} ${packageRef}`, async () => {
      await (await base).client.parameterize({ value: extension });
      return base;
    });
  }

  private once(key: string, start: () => Promise<RunningProvider>): Promise<RunningProvider> {
    if (!this.running.has(key)) this.running.set(key, start());
    return this.running.get(key)!;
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
