import {
  TransformInvokeRequest,
  TransformInvokeResponse,
  TransformRequest,
  TransformResponse,
} from "@purlin/protocol/messages";
import type {
  Callback,
  RegisterResourceRequest,
  ResourceOptions,
  TransformInvokeOptions,
} from "@purlin/protocol/messages";
import type { PropertyMap } from "@purlin/protocol/values";
import { messageOf } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { CallbackClient } from "./callbacks.js";

export interface Transformed<Options> {
  readonly properties: PropertyMap;
  readonly options: Options;
}

/** Passes registrations and invokes through the program's transforms. */
export class Transforms {
  readonly ofStack: Callback[] = [];
  readonly ofInvokes: Callback[] = [];
  readonly #callbacks: CallbackClient;

  constructor(callbacks: CallbackClient) {
    this.#callbacks = callbacks;
  }

  /** The stack's transforms come after `nearer`, those of the resource and its ancestors. */
  async resource(
    { type, name, custom, parent }: RegisterResourceRequest,
    nearer: readonly Callback[],
    given: Transformed<ResourceOptions>,
  ): Promise<Transformed<ResourceOptions>> {
    let current = given;
    for (const callback of [...nearer, ...this.ofStack]) {
      const transform = this.#callbacks.bind(callback, TransformRequest, TransformResponse);
      const answer = await transform({ type, name, custom, parent, ...current }).catch(transformFailed);
      current = { properties: answer.properties ?? current.properties, options: answer.options ?? current.options };
    }
    return current;
  }

  async invoke(
    token: string,
    given: Transformed<TransformInvokeOptions>,
  ): Promise<Transformed<TransformInvokeOptions>> {
    let current = given;
    for (const callback of this.ofInvokes) {
      const transform = this.#callbacks.bind(callback, TransformInvokeRequest, TransformInvokeResponse);
      const answer = await transform({ token, args: current.properties, options: current.options }).catch(
        transformFailed,
      );
      current = { properties: answer.args ?? current.properties, options: answer.options ?? current.options };
    }
    return current;
  }
}

function transformFailed(cause: unknown): never {
  throw new UserError(`A transform failed: ${messageOf(cause)}`, { code: "engine/transform-failed", cause });
}
