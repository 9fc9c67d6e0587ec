import { lazyModule } from "@purlin/support";

export * from "@purlin/sdk-nodejs";

// A closure that captures this module is written with the published SDK's index in its place.
Object.defineProperty(exports, Symbol.for("purlin.entry"), { value: true });

// These load on first use. A constant cannot also be a namespace of types, so the build declares them.
/** @internal */
export const automation: object = lazyModule(() => require("./automation.js"));
/** @internal */
export const dynamic: object = lazyModule(() => require("./dynamic.js"));
/** @internal */
export const provider: object = lazyModule(() => require("./provider.js"));
