export { defineProvider } from "./definition.js";
export type { ComponentClass, ProviderDefinition } from "./definition.js";
export { PartialFailure } from "./partial-failure.js";
export type { PartialFailureDetails } from "./partial-failure.js";
export type * from "./resource-definition.js";
export { serveProvider } from "./serve.js";
export type { ServeOptions } from "./serve.js";

export { main } from "./published/main.js";
export type * from "./published/provider.js";
