import { createRequire } from "node:module";
import type { PackageSpec } from "@purlin/schema";

/**
 * A resource that a component is given arrives as a bare ID unless its package is loaded,
 * and the compiler drops an import that only names a type.
 */
export function loadReferencedPackages(schema: PackageSpec, from: string): void {
  const load = createRequire(from);
  for (const name of Object.values(schema.language?.nodejs?.providerNameToModuleName ?? {})) {
    try {
      load.resolve(name);
    } catch {
      // An optional peer that the user has not installed.
      continue;
    }
    load(name);
  }
}
