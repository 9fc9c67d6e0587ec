export { defineProvider } from "./definition.js";
export type { ComponentClass, ProviderDefinition } from "./definition.js";
export { PartialFailure } from "./partial-failure.js";
export type { PartialFailureDetails } from "./partial-failure.js";
export type * from "./resource-definition.js";
export { limitCalls } from "./rest/limit-calls.js";
export type { CallLimit } from "./rest/limit-calls.js";
export { retry } from "./rest/retry.js";
export type { RetryOptions } from "./rest/retry.js";
export { waitFor } from "./rest/wait-for.js";
export type { WaitOptions } from "./rest/wait-for.js";
export { serveProvider } from "./serve.js";
export type { ServeOptions } from "./serve.js";

export { main } from "./published/main.js";
export type * from "./published/provider.js";
