import { splitUrn, type Urn } from "@purlin/protocol/urn";
import type { JsonValue } from "@purlin/protocol/values";

export type JsonMap = { [key: string]: JsonValue };
export type ProviderMethod = "check" | "diff" | "create" | "read" | "update" | "delete";

export interface ProviderInfo {
  /** The name of the resource's class. */
  readonly kind: string;
  /** The keys of some other resources that were given the same provider object. */
  readonly siblings: readonly string[];
  /** The files whose code led to the constructor call, relative to the project. */
  readonly callers: readonly string[];
  readonly inputNames: readonly string[];
}

/** The provider of a declared resource, or one that the published SDK serialized. */
export type ProviderTarget = { readonly key: string } | { readonly source: string };

export interface ProviderCall {
  readonly target: ProviderTarget;
  readonly method: ProviderMethod;
  readonly args: readonly JsonValue[];
  /** For `configure`, where it is not the program's config. `require` turns to `today` for a key that `values` lacks. */
  readonly config?: Readonly<Record<"values" | "today", Readonly<Record<string, string>>>>;
}

/** A resource that exists although its create or update failed. */
export interface PartialResource {
  readonly id: string;
  readonly properties: JsonMap;
}

export type CallResult =
  | { readonly status: "no-method" }
  | { readonly status: "done"; readonly value?: JsonMap }
  /** The method returned, so its work may be done, but nothing in its result tells what it made. */
  | { readonly status: "unreadable"; readonly message: string }
  | { readonly status: "failed"; readonly message: string; readonly partial?: PartialResource };

/** Where provider objects live: a program's process, or this one for an inline program. */
export interface ProviderSite {
  describe(key: string): Promise<ProviderInfo | undefined>;
  /** The program's own files and config, packed. Nothing for an inline program. */
  storeProgram(nothing: undefined): Promise<string | undefined>;
  invoke(call: ProviderCall): Promise<CallResult>;
}

/** A URN without its stack and project, which a rename changes. */
export function keyOf(urn: string): string {
  const { qualifiedType, name } = splitUrn(urn as Urn);
  return `${qualifiedType}::${name}`;
}
