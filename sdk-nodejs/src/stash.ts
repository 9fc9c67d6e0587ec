import type { Input, Output } from "./output/types.js";
import type { CustomResourceOptions } from "./resource/options.js";
import { CustomResource } from "./resource/index.js";

export interface StashArgs {
  readonly input: Input<any>;
}

/** Keeps a value in the stack's state. */
export class Stash extends CustomResource {
  /** The input that the stash was created with. It changes only when the stash is replaced. */
  declare readonly output: Output<any>;
  /** The latest input. */
  declare readonly input: Output<any>;

  constructor(name: string, args: StashArgs, opts?: CustomResourceOptions) {
    super("pulumi:index:Stash", name, { input: args.input, output: undefined }, opts);
  }
}
