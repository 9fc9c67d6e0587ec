import { walkType, type ObjectType, type PackageModel, type Property, type Type } from "@purlin/schema";

/** The object that a type is, in this package or in one whose schema was given. */
export function objectOf(type: Type): ObjectType | undefined {
  if (type.kind === "object") return type.target;
  const member = type.kind === "foreign" ? type.target.definition?.member : undefined;
  return member?.kind === "object" ? member : undefined;
}

interface Holding {
  readonly holder: ObjectType;
  /** Not inside a list, a map or a union. */
  readonly isDirect: boolean;
}

/** Knows which objects hold which, in this package and in those that it refers to. */
export class ObjectSearch {
  private readonly holdings = new Map<ObjectType, Holding[]>();

  constructor({ objects, references }: PackageModel) {
    for (const object of [objects, ...references.map((model) => model.objects)].flat()) this.holdings.set(object, []);
    for (const holder of this.holdings.keys()) {
      for (const { type } of holder.properties) this.addHoldings(holder, type);
    }
  }

  /** The objects that have a matching property, or hold one that does at any depth. */
  holdersOf(isMatch: (property: Property) => boolean, held: "directly" | "anywhere"): Set<ObjectType> {
    const found = new Set([...this.holdings.keys()].filter(({ properties }) => properties.some(isMatch)));
    // The set grows while it is walked.
    for (const object of found) {
      for (const { holder, isDirect } of this.holdings.get(object)!) {
        if (isDirect || held === "anywhere") found.add(holder);
      }
    }
    return found;
  }

  private addHoldings(holder: ObjectType, type: Type): void {
    walkType(type, (leaf) => {
      const object = objectOf(leaf);
      if (object) this.holdings.get(object)?.push({ holder, isDirect: leaf === type });
    });
  }
}
