// What a package's launcher tells the SDK that serves its provider. Published packages rely on it, so it only grows.
import type { PackageSpec } from "@purlin/schema";

/** Purlin's engine puts its own folder in this variable, for a project that has no Purlin installed. */
export const ENGINE_PURLIN = "PURLIN_ENGINE_PACKAGE";

export interface PackedPlugin {
  /** With the version that the package has now. */
  readonly schema: PackageSpec & { readonly version: string };
  /** Holds the provider's own package.json. */
  readonly folder: string;
  /** Runs the provider's code, and gives what its entry exports. */
  load(): Promise<unknown>;
}

export function checkHostName(name: string, { schema }: PackedPlugin): void {
  if (name === schema.name) return;
  throw new Error(`The components are hosted under the name "${name}", but the provider's name is "${schema.name}".`);
}

/** Those of the exported classes that the schema has. An abstract base, for one, is not part of the package. */
export function listedComponents<Class extends { name: string }>(classes: Class[], schema: PackageSpec): Class[] {
  return classes.filter(({ name }) => schema.resources?.[`${schema.name}:index:${name}`]);
}
