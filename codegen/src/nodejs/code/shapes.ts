// The tables that lead generated code to the defaults and secrets below the top level of a value.
import { type ObjectType, type PackageModel, type Property, type Type } from "@purlin/schema";
import { defaultHolders, environmentKind, hasDefault } from "../../analysis/defaults.js";
import { objectOf, ObjectSearch } from "../../analysis/object-search.js";
import { replacementHolders } from "../../analysis/replace-paths.js";
import { markedHolders } from "../../analysis/secret-paths.js";
import { isNestedSecret, isUnresolved, secretHolders } from "../../analysis/secrets.js";
import { foreignNpmName } from "../layout/foreign.js";
import type { FieldRules, Shape } from "../runtime/definitions.js";

export interface Wanted {
  readonly defaults: boolean;
  readonly secrets: boolean;
}

export const DEFAULTS_AND_SECRETS: Wanted = { defaults: true, secrets: true };
export const DEFAULTS: Wanted = { defaults: true, secrets: false };
export const SECRETS: Wanted = { defaults: false, secrets: true };

export function defaultRules(property: Property): Pick<FieldRules, "default" | "environment" | "parse"> {
  if (property.environment.length === 0) return { default: property.default };
  return { default: property.default, environment: property.environment, parse: environmentKind(property.type) };
}

export class Shapes {
  private readonly used = new Set<ObjectType>();
  private readonly secrets: ReadonlySet<ObjectType>;
  private readonly defaults: ReadonlySet<ObjectType>;
  /** The objects that hold a property marked `replaceOnChanges`. */
  readonly replacements: ReadonlySet<ObjectType>;
  /** The objects that are known to hold a secret. */
  readonly marked: ReadonlySet<ObjectType>;

  constructor(readonly model: PackageModel) {
    const search = new ObjectSearch(model);
    this.secrets = secretHolders(search);
    // Packages that refer to this one look their secrets up in its table.
    for (const object of model.objects) if (this.secrets.has(object)) this.used.add(object);
    this.defaults = defaultHolders(search);
    this.replacements = replacementHolders(search);
    this.marked = markedHolders(search);
  }

  /** Nothing when the type holds nothing that is wanted. */
  of(type: Type, wanted: Wanted): Shape | undefined {
    const object = objectOf(type);
    if (object) {
      const matters = (wanted.defaults && this.defaults.has(object)) || (wanted.secrets && this.secrets.has(object));
      if (matters) this.used.add(object);
      return matters ? object.token : undefined;
    }
    if (!wanted.secrets) return undefined;
    if (type.kind === "foreign" && isUnresolved(type)) {
      return { package: foreignNpmName(type.target, this.model), token: type.target.token };
    }
    if (type.kind === "union") return this.ofUnion(type);
    const element = type.kind === "array" || type.kind === "map" ? this.of(type.element, SECRETS) : undefined;
    return element && (type.kind === "array" ? { list: element } : { map: element });
  }

  fields(properties: readonly Property[], wanted: Wanted): FieldRules[] {
    return properties.flatMap((property) => {
      const shape = this.of(property.type, wanted);
      const secret = isNestedSecret(property) || undefined;
      const defaults = wanted.defaults && hasDefault(property) ? defaultRules(property) : undefined;
      return shape || secret || defaults ? [{ name: property.name, secret, ...defaults, shape }] : [];
    });
  }

  /** The objects that shapes have named so far, by token. */
  table(): Record<string, FieldRules[]> {
    const entries: [string, FieldRules[]][] = [];
    // The set grows while it is walked.
    for (const { token, properties } of this.used) entries.push([token, this.fields(properties, DEFAULTS_AND_SECRETS)]);
    return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
  }

  private ofUnion({ members, discriminator }: Type & { kind: "union" }): Shape | undefined {
    const oneOf = members.flatMap((member) => this.of(member, SECRETS) ?? []);
    if (oneOf.length === 0) return undefined;
    const byTag =
      discriminator && Array.from(discriminator.mapping, ([tag, { token }]): [string, string] => [tag, token]);
    return { oneOf, tag: discriminator?.property, byTag };
  }
}
