// The `ResourceStatus` service, on which a provider reports what it does to the views of the resource in its hands.
import { randomUUID } from "node:crypto";
import type { PublishViewStepsRequest, ViewStep } from "@purlin/protocol/messages";
import type { ResourceState } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";

export type ViewCall = "create" | "read" | "update" | "delete";

export interface Listener {
  readonly call: ViewCall;
  readonly oldViews: readonly ResourceState[];
  take(steps: readonly ViewStep[]): void;
}

/** What a request tells the provider. */
export interface Channel {
  readonly address: string;
  readonly token: string;
  readonly oldViews: readonly ResourceState[];
}

/** For a call that only looks at an object. A provider must still have somewhere to report to. */
const UNHEARD = "00000000-0000-0000-0000-000000000000";

export class ViewChannels {
  readonly #address: string;
  readonly #listeners = new Map<string, Listener>();
  readonly #tokens = new Map<ResourceState, string>();

  constructor(address: string) {
    this.#address = address;
  }

  /** Listens to the call that is made with this very `state`. Returns how to stop. */
  open(state: ResourceState, listener: Listener): () => void {
    const token = randomUUID();
    this.#listeners.set(token, listener);
    this.#tokens.set(state, token);
    return () => {
      this.#listeners.delete(token);
      this.#tokens.delete(state);
    };
  }

  channelFor(call: ViewCall, state: ResourceState): Channel {
    const token = this.#tokens.get(state) ?? UNHEARD;
    const listener = this.#listeners.get(token);
    if (listener?.call === call) return { address: this.#address, token, oldViews: listener.oldViews };
    return { address: this.#address, token: UNHEARD, oldViews: [] };
  }

  publish({ token, steps }: PublishViewStepsRequest): void {
    if (token === UNHEARD) return;
    const listener = this.#listeners.get(token);
    if (!listener) throw new UserError("No call that is under way has this token.", { code: "provider/bad-view" });
    listener.take(steps);
  }
}
