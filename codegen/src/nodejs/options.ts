import type { GenerateOptions } from "../target.js";

export const RUNTIMES = ["purlin", "@pulumi/pulumi"] as const;
export type Runtime = (typeof RUNTIMES)[number];

export interface NodeOptions extends GenerateOptions {
  /** The SDK that the package depends on. The default is `purlin`. */
  readonly runtime?: Runtime;
}
