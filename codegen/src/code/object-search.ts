import type { ObjectType, PackageModel, Property, Type } from "@purlin/schema";

/** The object that a type is, in this package or in one whose schema was given. */
export function objectOf(type: Type): ObjectType | undefined {
  if (type.kind === "object") return type.target;
  const member = type.kind === "foreign" ? type.target.definition?.member : undefined;
  return member?.kind === "object" ? member : undefined;
}

/** Whether a type is, or directly contains, a type of a package whose schema was not given. */
export function holdsUnresolved(type: Type): boolean {
  if (type.kind === "array" || type.kind === "map") return holdsUnresolved(type.element);
  if (type.kind === "union") return type.members.some(holdsUnresolved);
  // An enum is written with its primitive type beside the reference.
  return type.kind === "foreign" && type.target.section === "types" && !type.target.definition && !type.primitive;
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
      for (const { type } of holder.properties) this.addHoldings(holder, type, true);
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

  private addHoldings(holder: ObjectType, type: Type, isDirect: boolean): void {
    if (type.kind === "array" || type.kind === "map") return this.addHoldings(holder, type.element, false);
    if (type.kind === "union") return type.members.forEach((member) => this.addHoldings(holder, member, false));
    const object = objectOf(type);
    if (object) this.holdings.get(object)?.push({ holder, isDirect });
  }
}
