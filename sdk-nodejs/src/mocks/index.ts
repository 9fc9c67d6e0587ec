import "../wiring.js";
import { joinPublishedSdk } from "../interop/published-sdk.js";
import { attachScope, mockedScope } from "../scope/current.js";
import { currentStore } from "../scope/store.js";
import type { MockedResource, Mocks } from "./types.js";

export type { MockCallArgs, MockCallResult, MockResourceArgs, MockResourceResult, Mocks } from "./types.js";

/** Mocks, with a record of the resources that they were asked about. Install it with `setMockOptions`. */
export class MockMonitor {
  readonly resources: Map<string, MockedResource> = new Map();

  constructor(readonly mocks: Mocks) {}

  getRegisteredResources(): Map<string, MockedResource> {
    return new Map(this.resources);
  }
}

export function setMockOptions(
  mockMonitor: { readonly mocks: Mocks },
  project?: string,
  stack?: string,
  preview?: boolean,
  organization?: string,
): void {
  if (!mockMonitor?.mocks) throw new TypeError("`setMockOptions` takes a MockMonitor, and `setMocks` takes mocks.");
  const store = currentStore();
  const { options } = store.settings;
  store.settings = {
    options: {
      ...options,
      project: project || options.project || "project",
      stack: stack || options.stack || "stack",
      dryRun: preview ?? false,
      organization: organization || "organization",
    },
    rpcDone: Promise.resolve(),
    featureSupport: {},
  };
  Object.assign(store, { stackResource: undefined, logErrorCount: 0, packageRefs: new Map(), callbacks: undefined });
  joinPublishedSdk(attachScope(mockedScope(store, mockMonitor)), undefined);
}

/** From now on, resources and functions go to `mocks`. It takes effect at once, and keeps the config. */
export async function setMocks(
  mocks: Mocks,
  project?: string,
  stack?: string,
  preview?: boolean,
  organization?: string,
): Promise<void> {
  setMockOptions(new MockMonitor(mocks), project, stack, preview, organization);
}
