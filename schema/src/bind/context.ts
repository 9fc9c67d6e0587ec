import type { DiagnosticCode, Path } from "../diagnostics.js";
import type { EnumType, ObjectType, PackageModel, Resource, Type } from "../model.js";
import type { PackageSpec } from "../spec.js";

/** Members are declared before they are filled in, because they may refer to each other in a circle. */
export type Draft<T> = { -readonly [Key in keyof T]: T[Key] };

export type Report = (code: DiagnosticCode, at: Path, message: string, fix: string) => void;

export interface Binding {
  readonly spec: PackageSpec;
  readonly report: Report;
  readonly types: Map<string, Draft<ObjectType> | Draft<EnumType>>;
  /** Includes the provider, under `pulumi:providers:NAME`. */
  readonly resources: Map<string, Draft<Resource>>;
  /** The references that have been resolved so far. */
  readonly typesByRef: Map<string, Type>;
  readonly references: readonly PackageModel[];
  /** The token that a dangling one is most likely a typo of. */
  readonly suggestToken: (token: string, section: "types" | "resources" | "functions") => string | undefined;
}

/** By code unit, which is the same in every locale. */
export function sortedKeys(record: object | undefined): string[] {
  return record ? Object.keys(record).sort() : [];
}
