import { registerErrorHook, registerResourceHook } from "../callbacks/hooks.js";
import { hasMarker } from "../markers.js";
import type { ID, URN } from "./options.js";

/** Properties that hold a secret are given as secret Outputs. */
export interface ResourceHookArgs {
  urn: URN;
  id: ID;
  name: string;
  type: string;
  newInputs?: Record<string, any>;
  oldInputs?: Record<string, any>;
  newOutputs?: Record<string, any>;
  oldOutputs?: Record<string, any>;
}

export type ResourceHookFunction = (args: ResourceHookArgs) => void | Promise<void>;

export interface ResourceHookOptions {
  /** Runs the hook in previews too. */
  onDryRun?: boolean;
  /** An error in the hook is a warning, and does not fail the step. */
  ignoreErrors?: boolean;
}

/** A named function that runs before or after a step. Delete hooks need a name, because it is kept in state. */
export class ResourceHook {
  /** @internal */ readonly __pulumiResourceHook: boolean = true;
  /** @internal */ readonly __registered: Promise<void>;
  name: string;
  callback: ResourceHookFunction;
  opts?: ResourceHookOptions;

  static isInstance(obj: any): obj is ResourceHook {
    return hasMarker(obj, "__pulumiResourceHook");
  }

  constructor(name: string, callback: ResourceHookFunction, opts?: ResourceHookOptions) {
    this.name = name;
    this.callback = callback;
    this.opts = opts;
    this.__registered = registerResourceHook(this);
  }
}

export interface ErrorHookArgs {
  urn: URN;
  id: ID;
  name: string;
  type: string;
  newInputs?: Record<string, any>;
  oldInputs?: Record<string, any>;
  oldOutputs?: Record<string, any>;
  /** `create`, `update` or `delete`. */
  failedOperation: string;
  /** The errors of the attempts so far, newest first. */
  errors: string[];
}

/** Returns whether to try the step again. */
export type ErrorHookFunction = (args: ErrorHookArgs) => boolean | Promise<boolean>;

/** A named function that runs when a step fails. */
export class ErrorHook {
  /** @internal */ readonly __pulumiErrorHook: boolean = true;
  /** @internal */ readonly __registered: Promise<void>;
  name: string;
  callback: ErrorHookFunction;

  static isInstance(obj: any): obj is ErrorHook {
    return hasMarker(obj, "__pulumiErrorHook");
  }

  constructor(name: string, callback: ErrorHookFunction) {
    this.name = name;
    this.callback = callback;
    this.__registered = registerErrorHook(this);
  }
}

export interface ResourceHookBinding {
  beforeCreate?: Array<ResourceHookFunction | ResourceHook>;
  afterCreate?: Array<ResourceHookFunction | ResourceHook>;
  beforeUpdate?: Array<ResourceHookFunction | ResourceHook>;
  afterUpdate?: Array<ResourceHookFunction | ResourceHook>;
  beforeDelete?: Array<ResourceHook>;
  afterDelete?: Array<ResourceHook>;
  onError?: Array<ErrorHook>;
}
