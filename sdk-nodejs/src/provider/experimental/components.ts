import type { ComponentResource, ComponentResourceOptions } from "../../resource/index.js";

export type ComponentResourceConstructor = {
  new (name: string, args: any, opts?: ComponentResourceOptions): ComponentResource;
};

/** By name, so that a class built on another copy of the SDK counts too. */
export function isComponentResourceConstructor(value: any): value is ComponentResourceConstructor {
  if (typeof value !== "function") return false;
  const base: unknown = Object.getPrototypeOf(value);
  return typeof base === "function" && (base.name === "ComponentResource" || isComponentResourceConstructor(base));
}

/** Keeps the component classes, and warns of each other entry. */
export function validateExplicitComponents(
  components: any[],
  warn: (msg: string) => void = console.warn,
): ComponentResourceConstructor[] {
  for (const other of components.filter((candidate) => !isComponentResourceConstructor(candidate))) {
    const name = typeof other === "function" ? other.name : String(other);
    warn(`${name} does not extend ComponentResource, so it is left out of the provider.`);
  }
  return components.filter(isComponentResourceConstructor);
}

/** The component classes among a module's exports, also inside exported objects and arrays. */
export function getPulumiComponents(moduleExports: any): ComponentResourceConstructor[] {
  const reached = new Set<unknown>([moduleExports]);
  for (const value of reached) {
    if (typeof value === "object" && value !== null) for (const member of Object.values(value)) reached.add(member);
  }
  return [...reached].filter(isComponentResourceConstructor);
}
