import { lazyModule } from "@purlin/support";

export * from "@purlin/sdk-nodejs";

// These load on first use. A constant cannot also be a namespace of types, so the build declares them.
/** @internal */
export const automation: object = lazyModule(() => require("./automation.js"));
/** @internal */
export const dynamic: object = lazyModule(() => require("./dynamic.js"));
/** @internal */
export const provider: object = lazyModule(() => require("./provider.js"));
