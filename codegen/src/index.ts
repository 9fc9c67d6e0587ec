// A bound schema in, the files of an SDK out. Nothing here touches a disk.
import type { Target } from "./target.js";

export { selectModules } from "./analysis/selection.js";
export { RUNTIMES } from "./nodejs/options.js";
export type { NodeOptions, Runtime } from "./nodejs/options.js";
export { Identifiers } from "./nodejs/program/identifiers.js";
export type * from "./program.js";
export type { GeneratedFiles, GenerateOptions, PublicNames, Target } from "./target.js";

/** A command loads only the targets that it uses. */
export const TARGETS = {
  nodejs: async () => (await import("./nodejs/index.js")).nodejs,
} satisfies Record<string, () => Promise<Target>>;
