// Which of a run's registered packages extend another provider.
import type { Scope } from "./scope.js";

const EXTENSIONS = Symbol.for("purlin.extensionPackages.v1");

function referencesIn(scope: Scope): Set<string> {
  return scope.local(EXTENSIONS, () => new Set<string>());
}

export function noteExtension(scope: Scope, packageRef: string): void {
  referencesIn(scope).add(packageRef);
}

export function isExtension(scope: Scope, packageRef: string | undefined): boolean {
  return packageRef !== undefined && referencesIn(scope).has(packageRef);
}
