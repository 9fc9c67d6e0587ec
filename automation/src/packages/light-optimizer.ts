import { setFlagsFromString } from "node:v8";

/**
 * Binding and generating run hundreds of small functions for a fraction of a second. V8 spends as long again on another
 * core inlining them, and finishes too late for that to pay. Without inlining, a very large schema takes no more CPU time.
 */
export function withLightOptimizer<Result>(work: () => Result): Result {
  setFlagsFromString("--no-turbo-inlining");
  try {
    return work();
  } finally {
    // V8 refuses cached code that was compiled under other flags, and the caller may be someone's own program.
    setFlagsFromString("--turbo-inlining");
  }
}
