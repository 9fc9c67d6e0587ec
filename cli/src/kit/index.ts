export { printableLine, printableText } from "@purlin/display";
export { defineCommand } from "./command.js";
export type { Command, CommandEntry, Invocation } from "./command.js";
export type { Context } from "./context.js";
export { flag, jsonFlag, stackFlag, yesFlag } from "./flags.js";
export type { Flag, Flags, FlagValues } from "./flags.js";
