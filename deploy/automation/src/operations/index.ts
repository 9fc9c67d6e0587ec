export type { ChooseMove } from "../moves/search.js";
export type { ImportSpec, OperationOptions, OperationResult, Plan, PreparedProgram } from "./options.js";
export { prepareProgram } from "./host.js";
export { withOperationLock } from "./lock.js";
export { NextRun } from "./next-run.js";
export { expectNoChanges, runOperation } from "./run.js";
