/**
 * A module that loads on first use. It is an object and not a getter, because Node reads every export
 * of a CommonJS module when an ES module imports it.
 */
export function lazyModule<Module extends object>(load: () => Module): Module {
  let loaded: object | undefined;
  const module = (): object => (loaded ??= load());
  return new Proxy({} as Module, {
    get: (_, key) => Reflect.get(module(), key),
    set: (_, key, value) => Reflect.set(module(), key, value),
    has: (_, key) => Reflect.has(module(), key),
    ownKeys: () => Reflect.ownKeys(module()),
    getOwnPropertyDescriptor: (_, key) => {
      const descriptor = Reflect.getOwnPropertyDescriptor(module(), key);
      // A proxy may not report as fixed what its own target lacks.
      return descriptor && { ...descriptor, configurable: true };
    },
  });
}
