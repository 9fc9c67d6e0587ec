// What the CLI of any copy of Purlin calls to run a program on this copy. It is not for programs.
export { currentRun, preload, runProgram } from "@purlin/sdk-nodejs/host";
