export type { ChooseMove } from "../moves/search.js";
export type { ImportSpec, OperationOptions, OperationResult, Plan, PreparedProgram } from "./options.js";
export { expectNoChanges, prepareProgram, runOperation } from "./run.js";
