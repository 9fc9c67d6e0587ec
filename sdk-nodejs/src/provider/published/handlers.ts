import type { ResourceProvider } from "@purlin/protocol/messages";
import { RpcCode, RpcError, type Handlers } from "@purlin/protocol/rpc";
import { fromJson, SECRET_SIGNATURE, SIGNATURE_KEY, toJson } from "@purlin/protocol/values";
import type { JsonValue, PropertyMap, PropertyValue } from "@purlin/protocol/values";
import { messageOf } from "@purlin/support";
import { initFailed } from "../failure.js";
import type { Provider } from "./provider.js";

function toRaw(value: PropertyValue): JsonValue {
  return toJson(value, (secret) => ({ [SIGNATURE_KEY]: SECRET_SIGNATURE, value: toRaw(secret.value) }));
}

function fromRaw(values: unknown): PropertyMap {
  return fromJson(JSON.parse(JSON.stringify(values ?? {})) as JsonValue) as PropertyMap;
}

/** The outputs of an object that exists. If they cannot be sent, it is saved with `fallback` and the step fails. */
function outputsOf(id: string, outs: unknown, fallback: PropertyMap): PropertyMap {
  try {
    return fromRaw(outs);
  } catch (error) {
    throw initFailed(`The provider's outputs cannot be saved: ${messageOf(error)}`, { id, properties: fallback });
  }
}

/** An error with an `id` means that the object exists. */
function keepPartial(error: unknown): never {
  const { id, properties, reasons } = (error ?? {}) as { id?: string; properties?: unknown; reasons?: string[] };
  if (!id) throw error;
  throw initFailed(messageOf(error), {
    id,
    properties: outputsOf(id, properties, {}),
    reasons: reasons ?? [messageOf(error)],
  });
}

function lacks(method: keyof Provider, subject: string): Error {
  return new Error(`The provider has no \`${method}\`, which ${subject} needs.`);
}

export function publishedHandlers(
  provider: Provider,
  engineAddress: string | undefined,
): Handlers<typeof ResourceProvider> {
  let engine = engineAddress;
  return {
    attach({ address }) {
      engine = address;
    },
    cancel: () => provider.cancel?.(),
    getPluginInfo: () => ({ version: provider.version }),
    getSchema: async () => ({ schema: provider.schema || ((await provider.getSchema?.()) ?? "{}") }),
    configure: () => ({ acceptSecrets: true, acceptResources: true, acceptOutputs: true }),
    parameterize({ args, value }) {
      if (value) {
        if (!provider.parameterizeValue) throw lacks("parameterizeValue", value.name);
        return provider.parameterizeValue(value.name, value.version, Buffer.from(value.value).toString());
      }
      if (!provider.parameterizeArgs) throw lacks("parameterizeArgs", "a source with arguments");
      return provider.parameterizeArgs([...(args?.args ?? [])]);
    },
    async check({ urn, olds, news }) {
      const checked = await provider.check?.(urn, toRaw(olds), toRaw(news));
      return { inputs: checked?.inputs ? fromRaw(checked.inputs) : news, failures: checked?.failures };
    },
    async diff({ id, urn, olds, news }) {
      const { changes, ...rest } = (await provider.diff?.(id, urn, toRaw(olds), toRaw(news))) ?? {};
      if (changes === undefined) return rest;
      return { ...rest, changes: changes ? "some" : "none" };
    },
    async create({ urn, properties }) {
      if (!provider.create) throw lacks("create", urn);
      const created = await provider.create(urn, toRaw(properties)).catch(keepPartial);
      if (typeof created?.id !== "string" || created.id === "") {
        throw new RpcError(
          RpcCode.internal,
          "The provider's `create` returned no `id`. It must be a string with text.",
        );
      }
      return { id: created.id, properties: outputsOf(created.id, created.outs, properties) };
    },
    async read({ id, urn, properties }) {
      if (!provider.read) return { id, properties };
      const found = await provider.read(id, urn, toRaw(properties));
      return {
        id: found.id,
        properties: fromRaw(found.props),
        inputs: found.inputs ? fromRaw(found.inputs) : undefined,
      };
    },
    async update({ id, urn, olds, news }) {
      const updated = await provider.update?.(id, urn, toRaw(olds), toRaw(news)).catch(keepPartial);
      return { properties: outputsOf(id, updated?.outs, olds) };
    },
    delete: ({ id, urn, properties }) => provider.delete?.(id, urn, toRaw(properties)),
    async invoke({ tok, args }) {
      if (!provider.invoke) throw lacks("invoke", tok);
      const { outputs, failures } = await provider.invoke(tok, toRaw(args));
      return { return: fromRaw(outputs), failures };
    },
    async construct(request) {
      if (!provider.construct) throw lacks("construct", request.type);
      const { runConstruct } = await import("../remote/index.js");
      return runConstruct(request, engine, (inputs, options) => {
        return provider.construct!(request.name, request.type, inputs, options);
      });
    },
    async call(request) {
      if (!provider.call) throw lacks("call", request.tok);
      const { runCall } = await import("../remote/index.js");
      return runCall(request, engine, (args) => provider.call!(request.tok, args));
    },
  };
}
