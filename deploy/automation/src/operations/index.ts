export type { ImportSpec, OperationOptions, OperationResult, Plan } from "./options.js";
export { expectNoChanges, runOperation } from "./run.js";
