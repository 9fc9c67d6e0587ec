// `random_password` is `random:index/password:Password`, and the data source `local_file` is `local:index/getFile:getFile`.
import type { ProviderSchema } from "./shapes.js";

const DIGITS = ["Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"];

export const upperFirst = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
const lowerFirst = (text: string): string => text.charAt(0).toLowerCase() + text.slice(1);

export function pascalCase(name: string): string {
  return name
    .split(/[^A-Za-z0-9]+/)
    .map(upperFirst)
    .join("");
}

/** What the provider's names start with, which need not be its own name: `google` in `google-beta`. */
export function namePrefix({ resourceNames, dataSourceNames }: ProviderSchema): string | undefined {
  const names = resourceNames.length > 0 ? resourceNames : dataSourceNames;
  const prefixes = new Set(names.map((name) => name.split("_", 1)[0]));
  return prefixes.size === 1 ? [...prefixes][0] : undefined;
}

export function withoutPrefix(name: string, prefix: string): string {
  return name.startsWith(`${prefix}_`) ? name.slice(prefix.length + 1) : name;
}

function className(bareName: string, packageName: string): string {
  const name = pascalCase(bareName).replace(/^(\d)(.?)/, (_, digit: string, next: string) => {
    return `${DIGITS[Number(digit)]}${next.toUpperCase()}`;
  });
  return name === "Provider" ? `${pascalCase(packageName)}Provider` : name;
}

export function tokenFor(packageName: string, name: string, module: string = lowerFirst(name)): string {
  return `${packageName}:index/${module}:${name}`;
}

export function tokenName(token: string): string {
  return token.slice(token.lastIndexOf(":") + 1);
}

function assignTokens(packageName: string, names: readonly string[], nameOf: (name: string) => string): Tokens {
  const tokens = new Map<string, string>();
  const taken = new Set<string>();
  for (const name of names.toSorted()) {
    const wanted = nameOf(name);
    let chosen = wanted;
    for (let variant = 2; taken.has(chosen.toLowerCase()); variant++) chosen = `${wanted}V${variant}`;
    taken.add(chosen.toLowerCase());
    tokens.set(tokenFor(packageName, chosen), name);
  }
  return tokens;
}

/** Terraform's names by token. */
export type Tokens = ReadonlyMap<string, string>;

export interface PackageTokens {
  readonly prefix: string;
  readonly resources: Tokens;
  readonly dataSources: Tokens;
}

export function packageTokens(packageName: string, schema: ProviderSchema): PackageTokens {
  const prefix = namePrefix(schema) ?? packageName;
  const bare = (name: string): string => withoutPrefix(name, prefix);
  return {
    prefix,
    resources: assignTokens(packageName, schema.resourceNames, (name) => className(bare(name), packageName)),
    dataSources: assignTokens(packageName, schema.dataSourceNames, (name) => `get${pascalCase(bare(name))}`),
  };
}
