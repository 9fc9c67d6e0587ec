// Answers a program's requests from its test's mocks.
import { fromJson, type PropertyMap } from "@purlin/protocol/values";
import { signedSecret, toPlainProperties } from "../marshal/deserialize.js";
import { serializeProperties } from "../marshal/serialize.js";
import { toWireJson } from "../runtime/rpc.js";
import type { MonitorClient, Scope } from "../scope/scope.js";
import { Task } from "../scope/work.js";
import { pretendEngine, type Pretender } from "./pretend-engine.js";
import type { MockedResource, Mocks, MockState } from "./types.js";

const NO_MOCKS: Mocks = {
  newResource: ({ inputs }) => ({ id: undefined, state: inputs }),
  call: ({ token }) => {
    throw new Error(`Cannot call ${token}: the program is not running in a deployment. In a test, call \`setMocks\`.`);
  },
};

async function fromMock(label: string, values: object | undefined): Promise<PropertyMap> {
  return (await serializeProperties(values ?? {}, new Task(`the mock of ${label}`))).properties;
}

export function mockMonitor(scope: Scope, state: MockState | undefined): MonitorClient {
  const mocks = state?.mocks ?? NO_MOCKS;
  const resources = state?.resources ?? new Map<string, MockedResource>();
  const forMock = (properties: PropertyMap): object =>
    toPlainProperties(properties, signedSecret, scope.store.settings.options.dryRun === true);
  const pretender: Pretender = {
    takeTransform: mocks.registerTransform?.bind(mocks),
    takeInvokeTransform: mocks.registerInvokeTransform?.bind(mocks),
    async resource({ urn, type, name, custom, inputs, options, readId, transforms = [] }) {
      const args = {
        type,
        name,
        custom,
        inputs: forMock(inputs),
        provider: options.provider,
        id: readId ?? options.import,
        transforms,
      };
      const result = await mocks.newResource(args);
      if (!result) throw new Error(`The mock \`newResource\` returned nothing for "${name}". Return { id, state }.`);
      const outputs = await fromMock(`"${name}"`, result.state);
      resources.set(urn, { urn, id: result.id ?? null, state: toWireJson(outputs) });
      return { id: result.id ?? "", outputs };
    },
    async call(token, args, provider) {
      return fromMock(token, await mocks.call({ token, inputs: forMock(args), provider }));
    },
    setOutputs(urn, outputs) {
      const resource = resources.get(urn);
      if (resource) resource.state = toWireJson(outputs);
    },
    find(urn) {
      const resource = resources.get(urn);
      return resource && { id: resource.id ?? "", outputs: fromJson(resource.state) as PropertyMap };
    },
  };
  return pretendEngine(scope, pretender);
}
