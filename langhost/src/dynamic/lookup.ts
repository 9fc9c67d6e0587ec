// Finds the code for a dynamic resource. Current code comes first, and what the state holds last.
import { revealSecrets } from "@purlin/protocol/values";
import { PROVIDER_KEY } from "@purlin/sdk-nodejs/dynamic/declaration";
import { UserError } from "@purlin/support";
import type { EngineLink, SavedStack } from "../types.js";
import { replayEngine, type ReplayEngine } from "./replay.js";
import { SavedFunctions } from "./saved-functions.js";
import { keyOf, type ProviderInfo, type ProviderMethod, type ProviderSite, type ProviderTarget } from "./site.js";
import { isSerializedClosure, parseStored, unpackProgram, type StoredProvider } from "./stored.js";
import { variantsOf, type ProgramVariant } from "./variants.js";

export interface StartedSite {
  /** Resolves when the program has run. Nothing if it could not be started. */
  readonly site: Promise<ProviderSite | undefined>;
  stop(): Promise<void>;
}

/** How a host lets the dynamic provider reach a program. */
export interface ProgramAccess {
  readonly projectDir: string;
  /** The published SDK serializes its providers, and declares none. */
  readonly declaresProviders: boolean;
  /** The run that the engine has started. */
  live(): ProviderSite | undefined;
  /** Runs the current program, or a stored one, against `engine`. */
  replay(engine: ReplayEngine, stack: SavedStack, link: EngineLink, stored?: ProgramVariant): StartedSite;
  /** A site with no program, for serialized closures. */
  bareSite(stack: SavedStack, link: EngineLink): StartedSite;
}

export interface FoundProvider {
  readonly site: ProviderSite;
  readonly target: ProviderTarget;
  /** Absent for a serialized closure. */
  readonly info?: ProviderInfo;
}

export function providerText(properties: { readonly [key: string]: unknown } | undefined): string {
  const value = revealSecrets((properties?.[PROVIDER_KEY] ?? "") as string);
  return typeof value === "string" ? value : "";
}

export class ProviderLookup {
  private readonly started = new Map<string, StartedSite>();
  private readonly variants = new Map<string, ProgramVariant[]>();
  private readonly errors: string[][] = [];
  private readonly functions: SavedFunctions;
  private isStopped = false;

  constructor(
    private readonly access: ProgramAccess,
    private readonly stack: SavedStack,
    private readonly link: EngineLink,
  ) {
    this.functions = new SavedFunctions(stack, link);
  }

  /** `text` is the resource's `__provider`: the new one where the method has new inputs, else the saved one. */
  async find(urn: string, method: ProviderMethod, text: string): Promise<FoundProvider> {
    const isClosure = isSerializedClosure(text);
    const mayBeOutdated = method === "read" || method === "delete";
    const current =
      this.access.declaresProviders && (!isClosure || mayBeOutdated)
        ? await this.inCurrentProgram(urn, method)
        : undefined;
    if (isClosure) return current ?? { site: await this.bareSite(), target: { source: text } };
    if (current && method !== "delete") return current;

    const stored = parseStored(text);
    // A resource of another class may have taken the name, and its provider knows nothing of the old one.
    if (current && (!stored || stored.kind === current.info!.kind)) return current;
    const found = stored && ((await this.bySharedProvider(stored)) ?? (await this.inStoredProgram(stored)));
    if (found ?? current) return (found ?? current)!;
    throw this.notFound(method);
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    await Promise.all([this.functions.stop(), ...[...this.started.values()].map((site) => site.stop())]);
  }

  private async inCurrentProgram(urn: string, method: ProviderMethod): Promise<FoundProvider | undefined> {
    const live = this.access.live();
    const found = await findIn(live, keyOf(urn));
    // A delete comes when the program has had its say, so running it again would find nothing more.
    if (found ?? (live && method === "delete")) return found;
    return findIn(await this.replay(), keyOf(urn));
  }

  /** The provider object of a removed resource may still serve others, and is then at hand in its current form. */
  private async bySharedProvider(stored: StoredProvider): Promise<FoundProvider | undefined> {
    if (!this.access.declaresProviders) return undefined;
    const site = this.access.live() ?? (await this.replay());
    for (const key of stored.siblings) {
      const found = await findIn(site, key);
      if (found?.info?.kind === stored.kind) return found;
    }
    return undefined;
  }

  private async inStoredProgram({ program, callers, key }: StoredProvider): Promise<FoundProvider | undefined> {
    if (program === undefined) return undefined;
    const cacheKey = `${callers.join("\n")}\n${program}`;
    if (!this.variants.has(cacheKey)) {
      this.variants.set(
        cacheKey,
        variantsOf(unpackProgram(program), callers, this.access.projectDir, this.stack.config),
      );
    }
    for (const variant of this.variants.get(cacheKey)!) {
      const found = await findIn(await this.replay(variant), key);
      if (found) return found;
    }
    return undefined;
  }

  private replay(variant?: ProgramVariant): Promise<ProviderSite | undefined> {
    return this.startOnce(variant?.id ?? "current", () => {
      const engine = replayEngine(this.stack, this.functions);
      this.errors.push(engine.errors);
      return this.access.replay(engine, this.stack, this.link, variant);
    });
  }

  private async bareSite(): Promise<ProviderSite> {
    return (await this.startOnce("bare", () => this.access.bareSite(this.stack, this.link)))!;
  }

  private startOnce(id: string, start: () => StartedSite): StartedSite["site"] {
    if (this.isStopped) throw new Error("The dynamic provider has been stopped.");
    if (!this.started.has(id)) this.started.set(id, start());
    return this.started.get(id)!.site;
  }

  private notFound(method: ProviderMethod): UserError {
    const lastError = this.errors.findLast((errors) => errors.length > 0)?.[0];
    const reason = lastError ? ` Run against the saved state, it failed:\n${lastError}` : "";
    const fix =
      method === "delete"
        ? "Put the resource back in the program and remove it with `purlin destroy --target URN`, or forget it with `purlin state delete URN`."
        : "Declare the resource where the program reaches it without the result of a change.";
    return new UserError(`The program does not supply the provider of this dynamic resource.${reason}`, {
      code: "dynamic/not-found",
      fix,
    });
  }
}

async function findIn(site: ProviderSite | undefined, key: string): Promise<FoundProvider | undefined> {
  const info = await site?.describe(key);
  return site && info && { site, target: { key }, info };
}
