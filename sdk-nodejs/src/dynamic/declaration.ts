// How a dynamic resource hands its provider to the language host. The two may be of different versions.
import type { ResourceProvider } from "./types.js";

/** The key, in a run's `locals`, of a function that takes each `Declaration`. */
export const ON_DECLARATION = Symbol.for("purlin.dynamic.onDeclaration");

/** Set in the `locals` of a run that a provider plugin makes for a component. */
export const IN_PLUGIN = Symbol.for("purlin.dynamic.inPlugin");

export const PROVIDER_KEY = "__provider";

/** The published SDK evaluates this property, so ours starts with code that says what is wrong. */
export const PROVIDER_STUB =
  'exports.handler = () => { throw new Error("This resource was last updated with Purlin. Run one update that includes it, or delete it with Purlin."); }; // purlin-dynamic';

export interface Declaration {
  readonly provider: ResourceProvider;
  readonly type: string;
  readonly name: string;
  /** The name of the resource's class. */
  readonly kind: string;
  readonly inputNames: readonly string[];
  /** The stack trace of the constructor call. */
  readonly trace: string;
  readonly parentUrn?: string;
}
