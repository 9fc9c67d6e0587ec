import { hasMarker } from "../markers.js";

class Unknown {
  /** @internal */
  readonly __pulumiUnknown: boolean = true;

  static isInstance(obj: any): obj is Unknown {
    return hasMarker(obj, "__pulumiUnknown");
  }
}

/** Stands for a value that a preview cannot know. */
export const unknown: Unknown = new Unknown();

export function isUnknown(val: any): boolean {
  return Unknown.isInstance(val);
}

export function containsUnknowns(value: any): boolean {
  if (typeof value !== "object" || value === null) return false;
  // A set is also a queue: it visits what is added during the loop, once each.
  const objects = new Set<object>([value]);
  for (const object of objects) {
    if (isUnknown(object)) return true;
    if (hasMarker(object, "__pulumiResource") || hasMarker(object, "__pulumiOutput")) continue;
    for (const member of Object.values(object)) {
      if (typeof member === "object" && member !== null) objects.add(member);
    }
  }
  return false;
}
