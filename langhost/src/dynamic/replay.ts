// An engine that changes nothing: it answers a program from the saved state, as in a preview with no changes.
import { MonitorFeature, type Engine, type ResourceMonitor } from "@purlin/protocol/messages";
import type { Handlers } from "@purlin/protocol/rpc";
import { createUrn, type Urn } from "@purlin/protocol/urn";
import { SECRECY_FEATURE } from "@purlin/protocol/values";
import type { SavedResource, SavedStack } from "../types.js";
import { resourcesOf, type SavedFunctions } from "./saved-functions.js";

export interface ReplayEngine {
  readonly monitor: Handlers<typeof ResourceMonitor>;
  readonly engine: Handlers<typeof Engine>;
  /** What the program has logged as errors. */
  readonly errors: string[];
}

/** All that an SDK in Node.js asks about, as `supportsFeature` answers too. */
const REPLAYED_FEATURES = MonitorFeature.filter(
  (feature) => feature !== "byteString" && !feature.endsWith("OutputValues"),
);

const nothing = (): void => {};

function indexByUrn(resources: readonly SavedResource[]): Map<string, SavedResource> {
  return new Map(resources.filter((resource) => !resource.delete).map((resource) => [resource.urn, resource]));
}

export function replayEngine(stack: SavedStack, functions: SavedFunctions): ReplayEngine {
  let byUrn: Promise<Map<string, SavedResource>> | undefined;
  const savedAt = async (urn: string): Promise<Omit<SavedResource, "type">> => {
    byUrn ??= resourcesOf(stack).then(indexByUrn);
    return (await byUrn).get(urn) ?? { urn };
  };
  const find = ({ parent, type, name }: { parent: string; type: string; name: string }): ReturnType<typeof savedAt> =>
    savedAt(createUrn(stack.stack, stack.project, (parent || undefined) as Urn, type, name));
  const errors: string[] = [];
  return {
    errors,
    engine: {
      log({ severity, message }) {
        if (severity === "error") errors.push(message);
      },
      getRootResource: nothing,
      setRootResource: nothing,
      requirePulumiVersion: nothing,
    },
    monitor: {
      supportsFeature: ({ id }) => ({ hasSupport: id !== SECRECY_FEATURE }),
      // The state is replayed as it was saved, so no migration runs.
      getDeploymentInfo: () => ({ supportedFeatures: REPLAYED_FEATURES }),
      existsResource: (request) => functions.exists(request),
      async registerResource(request) {
        const { urn, id, outputs } = await find(request);
        return { urn, id, object: outputs };
      },
      async readResource(request) {
        const { urn, outputs } = await find(request);
        return { urn, properties: outputs };
      },
      async invoke(request) {
        if (request.tok !== "pulumi:pulumi:getResource") return functions.invoke(request);
        const { urn, id = "", outputs = {} } = await savedAt(request.args["urn"] as string);
        return { return: { urn, id, state: outputs } };
      },
      registerPackage: (request) => ({ ref: functions.registerPackage(request) }),
      call: nothing,
      registerResourceOutputs: nothing,
      registerStackTransform: nothing,
      registerStackInvokeTransform: nothing,
      registerResourceHook: nothing,
      registerErrorHook: nothing,
      signalAndWaitForShutdown: nothing,
    },
  };
}
