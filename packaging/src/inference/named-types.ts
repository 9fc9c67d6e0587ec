// The `types` section of the schema, and the names in it.
import type { ComplexTypeSpec, TypeSpec } from "@purlin/schema";
import type { Symbol as TsSymbol, Type } from "ts-morph";

export function capitalized(name: string): string {
  const words = name.split(/[^A-Za-z0-9]+/);
  return words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
}

/** The interface, class, enum or alias that a type was declared as. */
export function declaredSymbol(type: Type): TsSymbol | undefined {
  const symbol = type.getAliasSymbol() ?? type.getSymbol();
  const isUtility = symbol?.getDeclarations()[0]?.getSourceFile().getFilePath().includes("/typescript/lib/");
  return symbol && !symbol.getName().startsWith("__") && !isUtility ? symbol : undefined;
}

export class NamedTypes {
  readonly specs: Record<string, ComplexTypeSpec> = {};
  readonly #tokens = new Map<unknown, Map<string, string>>();
  readonly #taken = new Set<string>();

  constructor(private readonly packageName: string) {}

  #freeToken(wanted: string): string {
    let name = wanted;
    // Files are named after types, and some disks ignore case.
    for (let count = 2; this.#taken.has(name.toLowerCase()); count++) name = `${wanted}${count}`;
    this.#taken.add(name.toLowerCase());
    return `${this.packageName}:index:${name}`;
  }

  /** `build` runs once for each `identity` and `variant`, after the name is taken, so that a type can hold itself. */
  refer(identity: unknown, variant: string, name: string, build: () => ComplexTypeSpec): TypeSpec {
    const variants = this.#tokens.get(identity) ?? new Map<string, string>();
    this.#tokens.set(identity, variants);
    let token = variants.get(variant);
    if (token === undefined) {
      token = this.#freeToken(capitalized(variants.size > 0 ? `${name} ${variant}` : name));
      variants.set(variant, token);
      this.specs[token] = build();
    }
    return { $ref: `#/types/${token}` };
  }
}
