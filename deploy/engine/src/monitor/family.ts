import type { Alias, Callback, RegisterResourceRequest, ResourceOptions } from "@purlin/protocol/messages";
import { packageOfType, parseProviderReference, urnType, type Urn } from "@purlin/protocol/urn";
import { providerIn } from "./packages.js";

/** What a resource hands down to its children. */
export interface Heritage {
  /** Its own, and then its ancestors'. */
  readonly transforms: readonly Callback[];
  readonly protect?: boolean;
  readonly retainOnDelete?: boolean;
  readonly deletedWith: string;
  /** A custom resource's provider. */
  readonly provider?: string;
  /** The provider that made a remote component. */
  readonly methodsProvider?: string;
  /** A component's providers, by package. */
  readonly providers?: Readonly<Record<string, string>>;
}

/** The options that resources get from their parents. */
export class Family {
  readonly #heritage = new Map<string, Heritage>();
  /** A remote component is registered twice: by the program with its transforms, and by its provider without. */
  readonly #remoteTransforms = new Map<Urn, readonly Callback[]>();
  readonly #remoteOptions = new Map<Urn, ResourceOptions>();

  of(urn: string): Heritage | undefined {
    return this.#heritage.get(urn);
  }

  record(urn: Urn, heritage: Heritage): void {
    this.#heritage.set(urn, heritage);
  }

  /** The resource's own transforms, and then its ancestors'. */
  transformsFor(urn: Urn, { transforms, remote, parent }: RegisterResourceRequest): readonly Callback[] {
    const own = this.#remoteTransforms.get(urn) ?? transforms;
    if (remote && own.length > 0) this.#remoteTransforms.set(urn, own);
    const inherited = this.of(parent)?.transforms ?? [];
    return own.length > 0 ? [...own, ...inherited] : inherited;
  }

  /** The program's options for a remote component. Its provider's SDK may be too old to repeat them. */
  recordRemote(urn: Urn, options: ResourceOptions): void {
    this.#remoteOptions.set(urn, options);
  }

  /** The options of a request, as its transforms see them. */
  optionsFor(urn: Urn, request: RegisterResourceRequest): ResourceOptions {
    const parent = this.of(request.parent);
    const remote = this.#remoteOptions.get(urn);
    const { deleteBeforeReplace, deleteBeforeReplaceDefined } = request;
    return {
      dependsOn: request.dependencies,
      protect: request.protect ?? remote?.protect ?? parent?.protect,
      retainOnDelete: request.retainOnDelete ?? remote?.retainOnDelete ?? parent?.retainOnDelete,
      deletedWith: request.deletedWith || remote?.deletedWith || (parent?.deletedWith ?? ""),
      provider: request.provider || inheritedProvider(request, parent),
      providers: request.providers,
      aliases: [
        ...request.aliasUrns.map((alias) => ({ urn: alias })),
        ...aliasesOf(request),
        ...(remote?.aliases ?? []),
      ],
      deleteBeforeReplace: deleteBeforeReplace || deleteBeforeReplaceDefined ? deleteBeforeReplace : undefined,
      ignoreChanges: request.ignoreChanges,
      replaceOnChanges: request.replaceOnChanges,
      replaceWith: request.replaceWith,
      replacementTrigger: request.replacementTrigger,
      additionalSecretOutputs: request.additionalSecretOutputs,
      customTimeouts: request.customTimeouts,
      hooks: request.hooks,
      import: request.importId,
      hideDiff: request.hideDiffs,
      version: request.version,
      pluginDownloadUrl: request.pluginDownloadUrl,
      pluginChecksums: request.pluginChecksums,
      parent: "",
    };
  }
}

/** Node SDKs from before `aliasSpecs` send `noParent` for an alias that keeps its parent, so that is tried second. */
function aliasesOf({ aliases, aliasSpecs }: RegisterResourceRequest): readonly Alias[] {
  if (aliasSpecs) return aliases;
  const keepingParent = aliases.flatMap(({ spec }) =>
    spec?.noParent ? [{ spec: { ...spec, noParent: undefined } }] : [],
  );
  return [...aliases, ...keepingParent];
}

function inheritedProvider({ type, custom, remote, providers }: RegisterResourceRequest, parent?: Heritage): string {
  if (!custom && !remote) return "";
  const ofParent = parseProviderReference(parent?.provider ?? "");
  if (ofParent && packageOfType(urnType(ofParent.urn)) === packageOfType(type)) return parent?.provider ?? "";
  return providerIn(providers, type) || providerIn(parent?.providers, type);
}
