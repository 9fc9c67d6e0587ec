import type { ResourceProvider } from "@purlin/protocol/messages";
import type { Client } from "@purlin/protocol/rpc";

export const PLUGIN_KINDS = ["resource", "analyzer", "language", "converter", "tool"] as const;
export type PluginKind = (typeof PLUGIN_KINDS)[number];

export type Environment = Readonly<Record<string, string | undefined>>;

export interface PluginSpec {
  /** For a parameterized package, the name of its base plugin. */
  readonly name: string;
  /** With none, the newest installed version is used. */
  readonly version?: string;
  readonly downloadUrl?: string;
  /** SHA-256 of the archive, by platform, such as `linux-amd64`. */
  readonly checksums?: Readonly<Record<string, Uint8Array>>;
}

/** An entry under `plugins:` in `Pulumi.yaml`. */
export interface ProjectPlugin {
  readonly kind: PluginKind;
  readonly name: string;
  readonly version?: string;
  /** The plugin's folder, absolute or relative to the project. */
  readonly path: string;
}

export type OutputStream = "stdout" | "stderr";

export interface DownloadProgress {
  /** Such as `resource plugin aws v7.0.0`. */
  readonly plugin: string;
  readonly phase: "downloading" | "installing" | "done";
  readonly receivedBytes: number;
  readonly totalBytes?: number;
}

/** What a provider is given of the engine that starts it. */
export interface EngineLink {
  /** Of the `Engine` service. */
  readonly address: string;
  /** One line that the plugin printed, without its line end. It can hold secrets. */
  onOutput(line: string, stream: OutputStream): void;
  /** Called a few times a second while a missing plugin is fetched. */
  onProgress?(progress: DownloadProgress): void;
  /** Gives up a download or a start. It has no effect on a provider that is running. */
  readonly signal?: AbortSignal;
  /** Added to the environment of this one process. */
  readonly env?: Environment;
  /** A provider's `envVarMappings`: the value of each key is also set under the name that it maps to. */
  readonly envVarMappings?: Readonly<Record<string, string>>;
}

export interface ProviderProcess {
  /**
   * Nothing has been called yet: `Handshake`, `Parameterize` and `Configure` are the caller's.
   * When the process dies, calls reject with a `UserError` that names it, for which `isPluginCrash` holds.
   */
  readonly client: Client<typeof ResourceProvider>;
  /** The plugin's folder, for `Handshake`. */
  readonly directory?: string;
  /** Whether it is as good as a new start: its program and its folder are the same. Absent where that cannot be told. */
  readonly isCurrent?: () => boolean;
  /** Ends the process and waits for the last of its output. Never rejects, and may be called twice. */
  stop(): Promise<void>;
}

export interface PluginHost {
  /** Starts a new instance on each call, after downloading the plugin if need be. The caller stops it. */
  launchProvider(spec: PluginSpec, engine: EngineLink): Promise<ProviderProcess>;
}

/** How to run a plugin. The engine's address is added after `args`. */
export interface PluginCommand {
  readonly file: string;
  readonly args: readonly string[];
  /** Added to the host's environment. */
  readonly env?: Environment;
  /** The plugin's own folder. */
  readonly directory?: string;
}

/**
 * Claims a package by returning a running provider or a command for the host to start, or passes with `undefined`.
 * Resolvers come after `PULUMI_DEBUG_PROVIDERS` and `plugins:`, and before `PATH` and `PULUMI_HOME`.
 */
export type ProviderResolver = (
  spec: PluginSpec,
  engine: EngineLink,
) => Promise<ProviderProcess | PluginCommand | undefined>;

/** Handles plugins that are a folder of source with a `PulumiPlugin.yaml`. The engine knows no languages. */
export interface SourcePlugins {
  command(folder: string): Promise<PluginCommand>;
  installDependencies(folder: string, signal?: AbortSignal): Promise<void>;
}

/** Where plugins are looked for. */
export interface PluginSearch {
  readonly env: Environment;
  readonly projectDir: string;
  readonly plugins?: readonly ProjectPlugin[];
  readonly sourcePlugins?: SourcePlugins;
}

export interface PluginHostOptions extends PluginSearch {
  /** The working folder of providers: the program's folder. `projectDir` by default. */
  readonly cwd?: string;
  readonly resolvers?: readonly ProviderResolver[];
}

export interface StartOptions {
  /** Names the plugin in errors, such as `resource plugin aws v7.0.0`. */
  readonly label: string;
  readonly cwd: string;
  readonly env: Environment;
  /** The plugin's first argument, after the command's own. */
  readonly engineAddress: string;
  /** Added after the engine's address. */
  readonly args?: readonly string[];
  onOutput(line: string, stream: OutputStream): void;
  readonly signal?: AbortSignal;
}

/** A plugin of any kind that has said where it listens. */
export interface RunningPlugin {
  readonly address: string;
  /** Gives the request with the engine's address as this plugin can reach it. */
  readdress<Request>(request: Request): Request;
  /** The error to report for a failed call: one that names the plugin if it has died, or else `error` itself. */
  explain(error: unknown): Promise<unknown>;
  /** Ends the process and waits for the last of its output. Never rejects, and may be called twice. */
  stop(): Promise<void>;
}
