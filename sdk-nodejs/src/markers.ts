/** Classes are told apart by a marker property, so that objects from another copy of the SDK count too. */
export function hasMarker(value: unknown, marker: string): boolean {
  return value !== null && value !== undefined && (value as Record<string, unknown>)[marker] === true;
}

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof value === "object" && value !== null && typeof (value as PromiseLike<unknown>).then === "function";
}

/** `Object` for data held in properties; else `Map`, `Date`, `Uint8Array` and so on. It works across realms. */
export function builtInKind(value: object): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

/** Plain assignment would change the prototype for a key named `__proto__`. */
export function setEntry(target: Record<string, unknown>, key: string, value: unknown): void {
  if (key === "__proto__") {
    Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true });
  } else {
    target[key] = value;
  }
}
