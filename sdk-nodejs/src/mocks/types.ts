import type { InvokeTransform } from "../invoke-options.js";
import type { ResourceTransform } from "../resource/options.js";

export interface MockResourceArgs {
  /** Such as `aws:s3/bucket:Bucket`. */
  type: string;
  name: string;
  /** A property that holds a secret is wrapped: see `runtime.unwrapRpcSecret`. Handed back, it stays secret. */
  inputs: any;
  /** The reference of an explicit provider, or an empty string. */
  provider?: string;
  /** False for a component. */
  custom?: boolean;
  /** The ID to read or import, or an empty string. */
  id?: string;
  /** The resource's own option. They have been run on `inputs`, unless the mocks have a `registerTransform`. */
  transforms?: ResourceTransform[];
}

export type MockResourceResult = {
  id: string | undefined;
  state: Record<string, any>;
};

export interface MockCallArgs {
  token: string;
  inputs: any;
  provider?: string;
}

export type MockCallResult = Record<string, any>;

/** Stands in for the engine and every provider. */
export interface Mocks {
  /** Answers a provider's function or a resource's method. */
  call(args: MockCallArgs): MockCallResult | Promise<MockCallResult>;
  /** Gives the ID and outputs of a resource that is registered or read. */
  newResource(args: MockResourceArgs): MockResourceResult | Promise<MockResourceResult>;
  /** Gets each transform of the stack. With this method, running transforms on resources is left to the mocks. */
  registerTransform?(transform: ResourceTransform): void;
  /** Gets each transform of functions. With this method, running those is left to the mocks. */
  registerInvokeTransform?(transform: InvokeTransform): void;
}

export interface MockedResource {
  urn: string;
  id: string | null;
  /** In the form that values have on the wire. */
  state: any;
}

/** @internal The published SDK's mock monitor has this shape too. */
export interface MockState {
  readonly mocks: Mocks;
  readonly resources?: Map<string, MockedResource>;
}
