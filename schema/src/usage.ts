import type { PackageModel } from "./model.js";
import { objectsOnSide, type Side } from "./walk.js";

/** The tokens of the object types that programs write, and of those that they read. */
export interface Usage {
  readonly inputs: ReadonlySet<string>;
  readonly outputs: ReadonlySet<string>;
}

function tokensOnSide(model: PackageModel, side: Side): Set<string> {
  return new Set(Array.from(objectsOnSide(model, side), ({ token }) => token));
}

export function usageOf(model: PackageModel): Usage {
  return { inputs: tokensOnSide(model, "input"), outputs: tokensOnSide(model, "output") };
}
