// Finds the code for a dynamic resource. Current code comes first, and what the state holds last.
import { revealSecrets } from "@purlin/protocol/values";
import { PROVIDER_KEY } from "@purlin/sdk-nodejs/host";
import { UserError } from "../error-codes.js";
import type { EngineLink, ProgramConfig, SavedStack } from "../types.js";
import { replayEngine, type ReplayEngine } from "./replay.js";
import { SavedFunctions } from "./saved-functions.js";
import { sameValues, settingsOf, withNewKeys, withSecrets, type Settings } from "./settings.js";
import { keyOf, type ProviderInfo, type ProviderMethod, type ProviderSite, type ProviderTarget } from "./site.js";
import { StartedSites, TODAY, type StartedSite } from "./started-sites.js";
import { isSerializedClosure, parseStored, unpackProgram, type StoredProgram, type StoredProvider } from "./stored.js";
import { variantsOf, type ProgramVariant } from "./variants.js";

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
  /** What it must be configured with, if that is not today's config. */
  readonly config?: ProgramConfig;
}

export interface SavedCall {
  readonly urn: string;
  readonly method: "read" | "update" | "delete";
  /** The resource's `__provider`. */
  readonly text: string;
  /** From its outputs. */
  readonly saved: Settings | undefined;
}

interface Search {
  readonly key: string;
  readonly method: ProviderMethod;
  readonly stored: StoredProvider | undefined;
  /** For the provider. Absent when it is today's. */
  readonly config: ProgramConfig | undefined;
}

export function providerText(properties: { readonly [key: string]: unknown } | undefined): string {
  const value = revealSecrets((properties?.[PROVIDER_KEY] ?? "") as string);
  return typeof value === "string" ? value : "";
}

export class ProviderLookup {
  private readonly started = new StartedSites();
  private readonly variants = new Map<string, ProgramVariant[]>();
  private readonly programs = new Map<string, StoredProgram>();
  private readonly errors: string[][] = [];
  private readonly functions: SavedFunctions;

  constructor(
    private readonly access: ProgramAccess,
    private readonly stack: SavedStack,
    private readonly link: EngineLink,
  ) {
    this.functions = new SavedFunctions(stack, link);
  }

  /** For a call with new inputs, whose `__provider` is `text`. */
  async find(urn: string, method: ProviderMethod, text: string): Promise<FoundProvider> {
    if (isSerializedClosure(text)) return { site: await this.bareSite(undefined), target: { source: text } };
    const search = { key: keyOf(urn), method, stored: undefined, config: undefined };
    return (await this.inCurrentProgram(search, this.stack.config)) ?? this.search(search, text);
  }

  /** The provider gets the settings that the resource was made with, and today's secrets. */
  useForSaved<Result>(
    { urn, method, text, saved }: SavedCall,
    use: (found: FoundProvider) => Promise<Result>,
  ): Promise<Result> {
    const today = this.stack.config;
    const stored = parseStored(text);
    const settings = saved ?? this.firstSettings(stored) ?? today;
    const then = withSecrets(settings, today, this.programOf(stored)?.config);
    const search = { key: keyOf(urn), method, stored, config: sameValues(then, today) ? undefined : then };
    return this.started.during(idOf(search.config), async () =>
      use({ ...(await this.search(search, text)), config: search.config }),
    );
  }

  /** All that is known of the settings of a resource whose outputs hold none. */
  firstSettings(stored: StoredProvider | undefined): Settings | undefined {
    const program = this.programOf(stored);
    return stored?.settings ?? (program && settingsOf(program.config));
  }

  async stop(): Promise<void> {
    await Promise.all([this.functions.stop(), this.started.stop()]);
  }

  private async search(given: Search, text: string): Promise<FoundProvider> {
    const today = this.stack.config;
    const search = { ...given, stored: given.stored ?? parseStored(text) };
    const { stored, config = today } = search;
    let ofOtherKind: FoundProvider | undefined;
    for (const programConfig of [config, withNewKeys(config, today)]) {
      const current = await this.inCurrentProgram(search, programConfig);
      // A resource of another class may have taken the name, and its provider knows nothing of the old one.
      const isTrusted = !stored || search.method !== "delete" || stored.kind === current?.info!.kind;
      if (current && isTrusted) return current;
      ofOtherKind ??= current;
      const found =
        (await this.bySharedProvider(search, programConfig)) ?? (await this.inStoredProgram(search, programConfig));
      if (found) return found;
    }
    if (isSerializedClosure(text)) return { site: await this.bareSite(search.config), target: { source: text } };
    // The stored program may declare the resource only under the config of its own run.
    const lastRun = this.programOf(stored)?.config;
    const found = lastRun && (await this.inStoredProgram(search, withSecrets(settingsOf(lastRun), today, lastRun)));
    if (found ?? ofOtherKind) return (found ?? ofOtherKind)!;
    throw this.notFound(search);
  }

  private liveFor({ config }: Search): ProviderSite | undefined {
    return config ? undefined : this.access.live();
  }

  private async inCurrentProgram(search: Search, config: ProgramConfig): Promise<FoundProvider | undefined> {
    if (!this.access.declaresProviders) return undefined;
    const live = this.liveFor(search);
    const found = await findIn(live, search.key);
    // A delete comes when the program has had its say, so running it again would find nothing more.
    if (found ?? (live && search.method === "delete")) return found;
    return findIn(await this.replay(search, config), search.key);
  }

  /** The provider object of a removed resource may still serve others, and is then at hand in its current form. */
  private async bySharedProvider(search: Search, config: ProgramConfig): Promise<FoundProvider | undefined> {
    const { stored } = search;
    if (!stored || !this.access.declaresProviders) return undefined;
    const site = this.liveFor(search) ?? (await this.replay(search, config));
    for (const key of stored.siblings) {
      const found = await findIn(site, key);
      if (found?.info?.kind === stored.kind) return found;
    }
    return undefined;
  }

  private programOf(stored: StoredProvider | undefined): StoredProgram | undefined {
    const packed = stored?.program;
    if (packed !== undefined && !this.programs.has(packed)) this.programs.set(packed, unpackProgram(packed));
    return packed === undefined ? undefined : this.programs.get(packed);
  }

  private async inStoredProgram(search: Search, config: ProgramConfig): Promise<FoundProvider | undefined> {
    const program = this.programOf(search.stored);
    if (!program) return undefined;
    const { callers, key, program: packed } = search.stored!;
    const cacheKey = `${callers.join("\n")}\n${packed}`;
    if (!this.variants.has(cacheKey)) this.variants.set(cacheKey, variantsOf(program, callers, this.access.projectDir));
    for (const variant of this.variants.get(cacheKey)!) {
      const found = await findIn(await this.replay(search, config, variant), key);
      if (found) return found;
    }
    return undefined;
  }

  private replay(search: Search, config: ProgramConfig, variant?: ProgramVariant): Promise<ProviderSite | undefined> {
    // A site configures each provider once, so it serves one config.
    return this.started.startOnce(idOf(search.config), `${variant?.id ?? "current"},${idOf(config)}`, () => {
      const engine = replayEngine(this.stack, this.functions);
      this.errors.push(engine.errors);
      return this.access.replay(engine, { ...this.stack, config }, this.link, variant);
    });
  }

  private async bareSite(config: ProgramConfig | undefined): Promise<ProviderSite> {
    const stack = { ...this.stack, config: config ?? this.stack.config };
    return (await this.started.startOnce(idOf(config), "bare", () => this.access.bareSite(stack, this.link)))!;
  }

  private notFound({ method, config }: Search): UserError {
    const lastError = this.errors.findLast((errors) => errors.length > 0)?.[0];
    const reason = lastError ? ` Run against the saved state, it failed:\n${lastError}` : "";
    const fix =
      method === "delete"
        ? "Put the resource back in the program and remove it with `purlin destroy --target URN`, or forget it with `purlin state delete URN`."
        : "Declare the resource where the program reaches it without the result of a change.";
    const when = config ? " under the config that it was made with" : "";
    return new UserError(`The program does not supply the provider of this dynamic resource${when}.${reason}`, {
      code: "dynamic/not-found",
      fix,
    });
  }
}

function idOf(config: ProgramConfig | undefined): string {
  return config
    ? JSON.stringify(Object.entries(config.values).sort(([left], [right]) => (left < right ? -1 : 1)))
    : TODAY;
}

async function findIn(site: ProviderSite | undefined, key: string): Promise<FoundProvider | undefined> {
  const info = await site?.describe(key);
  return site && info && { site, target: { key }, info };
}
