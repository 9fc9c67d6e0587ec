// What a provider's tags say that Pulumi's format has no key for. It is kept under `language.purlin`.
// The tools that read a schema share this with the running provider, which does not load them.

export interface KitOptions {
  /** Earlier names that programs may still use. Each is a deprecated property of the same object. */
  readonly renamedFrom?: readonly string[];
  /** Earlier names that only saved state may have. */
  readonly savedAs?: readonly string[];
  /** The property must be given, though the schema cannot say so while an earlier name will do as well. */
  readonly required?: boolean;
  readonly unordered?: boolean;
  /** Whether the resource is replaced when any input changes. Nothing where the types do not tell. */
  readonly neverUpdated?: boolean;
  /** How many steps upgrade the resource's saved state. Nothing for none. */
  readonly upgrades?: number | "unknown";
}

interface HasLanguage {
  readonly language?: Readonly<Record<string, unknown>>;
}

function namesIn(value: unknown): string[] | undefined {
  return Array.isArray(value) ? value.filter((name) => typeof name === "string") : undefined;
}

export function kitOptionsOf({ language }: HasLanguage): KitOptions {
  const options = language?.purlin as KitOptions | undefined;
  return options ? { ...options, renamedFrom: namesIn(options.renamedFrom), savedAs: namesIn(options.savedAs) } : {};
}

export function formerNamesOf(property: HasLanguage): string[] {
  const { renamedFrom = [], savedAs = [] } = kitOptionsOf(property);
  return [...renamedFrom, ...savedAs];
}
