import { join } from "node:path";
import { createUrn, type Urn } from "@purlin/protocol/urn";
import type { ResourceProvider } from "@purlin/sdk-nodejs/dynamic";
import { ON_DECLARATION, type Declaration } from "@purlin/sdk-nodejs/host";
import { portableRelative } from "@purlin/support";
import { Module } from "../loader/node-internals.js";
import type { SourceTree } from "../loader/source-tree.js";
import { describeThrown } from "../runner/describe-thrown.js";
import type { StackIdentity } from "../types.js";
import { keyOf, type CallResult, type ProviderCall, type ProviderInfo, type ProviderSite } from "./site.js";

// Each resource stores its own list, so all of them would take space by the square.
const MOST_SIBLINGS = 8;

/** A program that has a process to itself. An inline one has not. */
export interface ProgramFiles {
  readonly tree: SourceTree;
  readonly programDir: string;
  readonly entry?: string;
}

/** The provider objects of one run of a program. What only they need is loaded when the first is called. */
export class LiveProviders implements ProviderSite {
  private readonly declarations = new Map<string, Declaration>();
  private readonly firstUsers = new WeakMap<ResourceProvider, readonly string[]>();
  private readonly closures = new Map<string, ResourceProvider>();

  constructor(
    private readonly stack: StackIdentity,
    private readonly files?: ProgramFiles,
  ) {}

  get hasAny(): boolean {
    return this.declarations.size > 0;
  }

  collectFrom(run: { readonly locals: Map<symbol, unknown> }): void {
    run.locals.set(ON_DECLARATION, (declaration: Declaration): void => {
      const { provider, parentUrn, type, name } = declaration;
      const key = keyOf(createUrn("", "", parentUrn as Urn | undefined, type, name));
      // The engine refuses the second of two resources with one URN.
      if (this.declarations.has(key)) return;
      this.declarations.set(key, declaration);
      this.firstUsers.set(provider, [...(this.firstUsers.get(provider) ?? []), key].slice(0, MOST_SIBLINGS));
    });
  }

  async describe(key: string): Promise<ProviderInfo | undefined> {
    const declaration = this.declarations.get(key);
    if (!declaration) return undefined;
    const { provider, kind, inputNames, trace } = declaration;
    const siblings = this.firstUsers.get(provider)!.filter((other) => other !== key);
    const callers = this.files ? (await import("./collect.js")).callersIn(trace, kind, this.files.tree) : [];
    return { kind, siblings, inputNames, callers };
  }

  async storeProgram(): Promise<string | undefined> {
    if (!this.files?.entry) return undefined;
    const { tree, entry } = this.files;
    const { collectFiles } = await import("./collect.js");
    const { packProgram } = await import("./stored.js");
    const { values, secretKeys } = this.stack.config;
    const sorted = Object.fromEntries(Object.entries(values).sort(([left], [right]) => (left < right ? -1 : 1)));
    const config = { values: sorted, secretKeys: secretKeys.toSorted() };
    return packProgram({ entry: portableRelative(tree.projectDir, entry), files: collectFiles(tree, entry), config });
  }

  async invoke(call: ProviderCall): Promise<CallResult> {
    const { callProvider, providerConfig } = await import("./call.js");
    const { inProviderScope, withoutLingering } = await import("./provider-scope.js");
    const { whileConfigured } = await import("./configured.js");
    const config = providerConfig(this.stack.project, call.config ?? { values: this.stack.config.values, today: {} });
    return (this.files ? withoutLingering : inProviderScope)(async (): Promise<CallResult> => {
      try {
        const { target } = call;
        const provider = "key" in target ? this.declarations.get(target.key)!.provider : this.evaluate(target.source);
        return await whileConfigured(provider, this, config, () => callProvider(provider, call));
      } catch (error) {
        return { status: "failed", message: describeThrown(error) };
      }
    });
  }

  /** A serialized closure is a CommonJS module whose `handler` returns the provider. */
  private evaluate(source: string): ResourceProvider {
    const known = this.closures.get(source);
    if (known) return known;
    const folder = this.files!.programDir;
    const module = new Module(join(folder, "[serialized provider]"));
    module.filename = module.id;
    module.paths = Module._nodeModulePaths(folder);
    module._compile(source, module.filename);
    const provider = (module.exports as { handler(): ResourceProvider }).handler();
    this.closures.set(source, provider);
    return provider;
  }
}
