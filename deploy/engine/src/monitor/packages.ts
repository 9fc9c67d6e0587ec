import { randomUUID } from "node:crypto";
import type { RegisterPackageRequest } from "@purlin/protocol/messages";
import { packageOfType, parseProviderReference, type Urn } from "@purlin/protocol/urn";
import { getProperty } from "@purlin/protocol/values";
import { UserError } from "../error-codes.js";
import { referenceTo } from "../planner/graph.js";
import { completeSource, defaultProvider } from "../providers/defaults.js";
import { extensionFieldsOf, type ExtensionFields } from "../providers/extensions.js";
import type { PackageSource } from "../providers/settings.js";
import { Halt } from "../run/control.js";
import type { Run } from "../run/run.js";
import { registerResource } from "../steps/register.js";

/** What any request says of the provider that it wants. */
export interface ProviderWish {
  readonly provider: string;
  readonly version: string;
  readonly pluginDownloadUrl: string;
  readonly pluginChecksums: Readonly<Record<string, Uint8Array>>;
  readonly packageRef: string;
}

type PackageUser = Pick<ProviderWish, "packageRef">;
/** References by package. */
type Providers = Readonly<Record<string, string>>;

/** Finds the provider for a request, and registers a default provider when it is first needed. */
export class Packages {
  readonly #run: Run;
  readonly #registered = new Map<string, PackageSource>();
  readonly #extensions = new Map<string, ExtensionFields>();
  readonly #defaults = new Map<string, Promise<string>>();
  readonly #defaultsByUrn = new Map<Urn, Promise<string>>();

  constructor(run: Run) {
    this.#run = run;
  }

  register({ name, version, downloadUrl, checksums, parameterization, extension }: RegisterPackageRequest): string {
    if (!name) throw new UserError("A package was registered with no name.", { code: "engine/bad-request" });
    const reference = randomUUID();
    this.#registered.set(reference, { name, version, downloadUrl, checksums, parameterization });
    if (extension) this.#extensions.set(reference, extensionFieldsOf(extension));
    return reference;
  }

  extensionFields({ packageRef }: PackageUser): ExtensionFields {
    return this.#extensions.get(packageRef) ?? {};
  }

  /** The one of `providers` that serves `token`. An extension package has no provider but that of its base. */
  providerIn(providers: Providers | undefined, token: string, { packageRef }: PackageUser): string {
    const base = this.#extensions.has(packageRef) ? this.#registered.get(packageRef) : undefined;
    if (!base) return providerIn(providers, token);
    return getProperty(providers ?? {}, base.parameterization?.name ?? base.name) ?? "";
  }

  sourceFor(token: string, wish: ProviderWish): PackageSource {
    const { version, pluginDownloadUrl: downloadUrl, pluginChecksums: checksums, packageRef } = wish;
    const source = packageRef
      ? this.#registered.get(packageRef)
      : { name: packageOfType(token), version, downloadUrl, checksums };
    if (!source)
      throw new UserError(`The package of ${token} has not been registered.`, { code: "engine/bad-request" });
    return completeSource(source, this.#run.defaultPlugins);
  }

  /** The reference of the provider that serves `token`, a type or a function. */
  async providerFor(token: string, wish: ProviderWish): Promise<string> {
    if (wish.provider) {
      if (parseProviderReference(wish.provider)) return wish.provider;
      throw new UserError(`"${wish.provider}" is not a reference to a provider.`, { code: "engine/bad-request" });
    }
    const key = `${packageOfType(token)} ${wish.version} ${wish.pluginDownloadUrl} ${wish.packageRef}`;
    const reference = this.#defaults.get(key) ?? this.#registerDefault(this.sourceFor(token, wish));
    this.#defaults.set(key, reference);
    return reference;
  }

  #registerDefault(source: PackageSource): Promise<string> {
    const state = defaultProvider(source, this.#run.options);
    const register = async (): Promise<string> => {
      const registered = await registerResource(this.#run, { state });
      if (registered.result === "success") return referenceTo(registered.state);
      this.#run.control.stop();
      throw new Halt();
    };
    const reference = this.#defaultsByUrn.get(state.urn) ?? register();
    this.#defaultsByUrn.set(state.urn, reference);
    return reference;
  }
}

export function providerIn(providers: Providers | undefined, token: string): string {
  return getProperty(providers ?? {}, packageOfType(token)) ?? "";
}
