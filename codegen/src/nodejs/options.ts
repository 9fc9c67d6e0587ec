import type { GenerateOptions } from "../target.js";

export const RUNTIMES = ["purlin", "@pulumi/pulumi"] as const;
export type Runtime = (typeof RUNTIMES)[number];

export interface NodeOptions extends GenerateOptions {
  /** The SDK that the package depends on. The default is `purlin`. */
  readonly runtime?: Runtime;
  /** The code goes inside another package, so it has no package.json to read its version from. */
  readonly embedded?: boolean;
}
