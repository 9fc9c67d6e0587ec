export { waitForReader } from "./blocking.js";
export { findExecutable } from "./executable.js";
export type { Environment } from "./executable.js";
export { CutMender, LineSplitter, readLines } from "./lines.js";
export { isRunning } from "./running.js";
export { describeExit, runSupervised, spawnSupervised } from "./supervised.js";
export type { FinishedProcess, ProcessExit, SupervisedProcess, SuperviseOptions } from "./supervised.js";
