import type { SourceLocation } from "@purlin/support";

export interface ProjectRuntime {
  readonly name: string;
  readonly options: Readonly<Record<string, unknown>>;
}

/** An entry under `plugins:`. */
export interface ProjectPlugin {
  readonly name: string;
  readonly version?: string;
  /** Absolute. */
  readonly path: string;
}

/** An entry under `packages:`. The short form `source@version` is split. */
export interface ProjectPackage {
  readonly source: string;
  readonly version?: string;
  readonly parameters: readonly string[];
  readonly pluginDownloadURL?: string;
  /** The entry's other fields, such as `checksums`, as they are written. */
  readonly extra: Readonly<Record<string, unknown>>;
  readonly at: SourceLocation;
}

/** An entry under `policyPacks:`. */
export interface RequiredPolicyPack {
  /** Absolute. */
  readonly path: string;
  /** The absolute path of a JSON file, or the settings themselves. */
  readonly config?: string | Readonly<Record<string, unknown>>;
  readonly at: SourceLocation;
}

export interface ConfigType {
  readonly name: "string" | "integer" | "boolean" | "array" | "object";
  readonly items?: ConfigType;
}

/** An entry under `config:`. */
export interface ConfigDeclaration {
  readonly type?: ConfigType;
  readonly description?: string;
  readonly secret: boolean;
  /** The `default` or the `value`, used by stacks that do not set the key. */
  readonly fallback?: unknown;
  readonly at: SourceLocation;
}

export interface Project {
  /** The absolute path of `Pulumi.yaml`, `Pulumi.yml` or `Pulumi.json`. */
  readonly file: string;
  readonly dir: string;
  readonly name: string;
  readonly runtime?: ProjectRuntime;
  /** As written: a file or a folder, relative to `dir`. */
  readonly main?: string;
  readonly description?: string;
  /** Absolute. */
  readonly stackConfigDir: string;
  readonly backendUrl?: string;
  /** `options.refresh` is `always`. */
  readonly alwaysRefresh: boolean;
  /** By full key, such as `aws:region`. */
  readonly config: ReadonlyMap<string, ConfigDeclaration>;
  readonly packages: ReadonlyMap<string, ProjectPackage>;
  readonly plugins: Readonly<Record<"providers" | "languages" | "analyzers", readonly ProjectPlugin[]>>;
  readonly policyPacks: readonly RequiredPolicyPack[];
}
