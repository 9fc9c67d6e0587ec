import type { EnumType, Member, PackageModel, Property, ProviderFunction, Resource } from "@purlin/schema";
import type { Surface } from "./analysis/surface.js";
import type { Program, ProgramCode } from "./program.js";
import type { KeptText } from "./text/kept-text.js";

export interface GenerateOptions {
  /** Replaces the schema's version. */
  readonly version?: string;
}

/** Texts by their path in the package, with forward slashes. */
export type GeneratedFiles = Map<string, string>;

export type KeptFiles = Map<string, KeptText>;

/** What programs in one language call the parts of a package. */
export interface PublicNames {
  /** Its `id` in schemas, its `title` for readers, and the tag of its code `fence`. */
  readonly language: { readonly id: string; readonly title: string; readonly fence: string };
  /** The name that it is installed by. */
  readonly packageName: string;
  /** The member's module as this language renames it, such as `apps/v1`. The root is "". */
  moduleOf(member: Member): string;
  /** The names that lead to it from the package's root, such as `["s3", "Bucket"]`. An overlay has none. */
  pathOf(member: Resource | ProviderFunction | EnumType): readonly string[] | undefined;
  propertyName(property: Property): string;
  /** Lines of code that import the member and call it. It is no overlay. */
  usageOf(member: Resource | ProviderFunction): readonly string[];
}

export interface Generator<Options extends GenerateOptions = GenerateOptions> {
  /** Checks the model, and gives all the files. The same model always gives the same bytes. */
  generate(model: PackageModel, options?: Options): GeneratedFiles;
}

/** One language that SDKs are written in. */
export interface Target<Options extends GenerateOptions = GenerateOptions> extends Generator<Options> {
  /** Throws a `UserError` where a valid schema asks for what this target cannot write. */
  check(model: PackageModel, options?: Options): void;
  /** Generates nothing, and gives the names that `generate` would. */
  names(model: PackageModel): PublicNames;
  /** As `generate`, in less memory, for a language whose packages are far larger than their schemas. */
  generatePacked?(model: PackageModel, options?: Options): KeptFiles;
  /** The code that `purlin import` prints. */
  program(program: Program): ProgramCode;
  /** For a language in which `schema diff` must look for more than what breaks TypeScript. */
  surface?(model: PackageModel): Surface;
}
