import type { PackageSpec } from "@purlin/schema";

/** What the user gave as `SOURCE [ARG...]` to a `package` command, or what `Pulumi.yaml` recorded of it. */
export interface SchemaRequest {
  readonly source: string;
  readonly args: readonly string[];
  /** Relative paths start here. */
  readonly dir: string;
  readonly env: NodeJS.ProcessEnv;
  /** The `--only` list. A source may trim its schema by it, and then answers `trimmed`. */
  readonly only?: readonly string[];
  /** The `--docs` folder of a Terraform provider. */
  readonly docs?: string;
  /** The package is being made again from its record, by `purlin install`. */
  readonly restoring?: boolean;
  /** Where a plugin is downloaded from, as `Pulumi.yaml` records it. */
  readonly downloadUrl?: string;
  /** Progress and warnings for the user, a line at a time. */
  readonly log: (message: string) => void;
}

/** An entry under `packages` in `Pulumi.yaml`. It is asked for again as `source[@version] parameters...`. */
export interface PackageRecord {
  /** A path is relative to the request's `dir` and starts with `./` or `../`. */
  readonly source: string;
  readonly version?: string;
  readonly parameters?: readonly string[];
}

export interface PackageFile {
  readonly content: string | Buffer;
  readonly executable?: boolean;
}

export type PackageFiles = ReadonlyMap<string, PackageFile>;

/** What a package needs, beside its SDK, to run its provider. */
export interface PackageExtras {
  /** By path in the package. Code goes under `_provider/`, a name that no generated module gets. A README replaces ours. */
  readonly files?: PackageFiles;
  /** Merged into the package.json. Objects such as `dependencies` and `pulumi` are merged key by key. */
  readonly manifest?: Readonly<Record<string, unknown>>;
  /** A section for the end of the README. */
  readonly usage?: string;
}

export interface FoundSchema {
  /** A schema, or its text or gzipped bytes. It need not be valid: it is checked afterwards. */
  readonly schema: PackageSpec | string | Buffer;
  /** Names the schema in messages. */
  readonly origin: string;
  /** The version to use when the schema states none. */
  readonly version?: string;
  readonly record: PackageRecord;
  /** The files that an inferred schema rests on, outside of `node_modules`. */
  readonly files?: readonly string[];
  /** The source has applied `only` itself. */
  readonly trimmed?: boolean;
  /** Called only by commands that write a package. */
  extras?(purpose: "add" | "gen-sdk" | "publish"): Promise<PackageExtras>;
}

/** One kind of `SOURCE`. It gives `undefined`, cheaply, for a request of another kind. */
export type SchemaSource = (request: SchemaRequest) => Promise<FoundSchema | undefined>;
