import { flag, stackFlag } from "../../kit/index.js";

export const configFlags = {
  stack: stackFlag,
  configFile: flag.string("Use this file in place of Pulumi.STACK.yaml", { value: "FILE" }),
};

export const pathFlag = flag.boolean('Read keys as paths, such as hosts["a.test"].ports[0]');

/** A stack that names an environment is refused, so there is never one to open. */
export const openFlag = flag.boolean("Open the stack's environments", { hidden: true });
