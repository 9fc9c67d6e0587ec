// An extension can be megabytes, so a journal has it with its first resources and leaves it out of the rest.
import type { StateChange } from "./changes.js";
import type { Extension } from "./model.js";

/** The extensions that a journal has told so far. */
export class ToldExtensions {
  readonly #byRef = new Map<string, Extension>();

  /** For writing. A `begin` does not count as telling, since a journal whose backend fails drops those. */
  shorten(change: StateChange): StateChange {
    if (!("resource" in change)) return change;
    const { extensionRef, extension } = change.resource;
    if (!extensionRef || !extension) return change;
    if (this.#byRef.has(extensionRef)) return { ...change, resource: { ...change.resource, extension: undefined } };
    if (change.kind !== "begin") this.#byRef.set(extensionRef, extension);
    return change;
  }

  /** For reading. */
  restore(change: StateChange): StateChange {
    if (!("resource" in change) || !change.resource.extensionRef) return change;
    const { extensionRef, extension = this.#byRef.get(extensionRef) } = change.resource;
    if (!extension) return change;
    this.#byRef.set(extensionRef, extension);
    return { ...change, resource: { ...change.resource, extension } };
  }
}
