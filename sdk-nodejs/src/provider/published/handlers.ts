import type { ResourceProvider } from "@purlin/protocol/messages";
import type { Handlers } from "@purlin/protocol/rpc";
import { urnType, type Urn } from "@purlin/protocol/urn";
import { fromJson, SECRET_SIGNATURE, SIGNATURE_KEY, toJson } from "@purlin/protocol/values";
import type { JsonValue, PropertyMap, PropertyValue } from "@purlin/protocol/values";
import { messageOf } from "@purlin/support";
import { createdWithoutId, usableId } from "../created-id.js";
import { initFailed } from "../failure.js";
import { idAfterRead } from "../read-id.js";
import { RequiredOutputs } from "../typed/required-outputs.js";
import type { PackageSchema } from "../typed/schema.js";
import type { Provider } from "./provider.js";

function toRaw(value: PropertyValue): JsonValue {
  return toJson(value, (secret) => ({ [SIGNATURE_KEY]: SECRET_SIGNATURE, value: toRaw(secret.value) }));
}

function fromRaw(values: unknown): PropertyMap {
  return fromJson(JSON.parse(JSON.stringify(values ?? {})) as JsonValue) as PropertyMap;
}

/** The members that can be saved, and why another cannot. */
function salvageRaw(values: unknown): { properties: PropertyMap; problem?: string } {
  let problem: string | undefined;
  const entries = Object.entries(Object(values) as object).flatMap(([name, value]) => {
    try {
      return Object.entries(fromRaw({ [name]: value as unknown }));
    } catch (error) {
      problem ??= `The output ${name} is not plain data: ${messageOf(error)}`;
      return [];
    }
  });
  return { properties: Object.fromEntries(entries), problem };
}

/** An error with an `id` means that the object exists. */
async function keepingPartial<Result>(work: () => Promise<Result> | undefined): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    const thrown = Object(error) as { id?: unknown; properties?: unknown; reasons?: string[] };
    const id = usableId(thrown.id);
    if (id === undefined) throw error;
    const { properties } = salvageRaw(thrown.properties);
    throw initFailed(messageOf(error), { id, properties, reasons: thrown.reasons ?? [messageOf(error)] });
  }
}

/** The object has been made or changed, so it is saved even when some of its outputs cannot be. */
function outputsOf(id: string, outs: unknown, saved: PropertyMap): PropertyMap {
  const { properties, problem } = salvageRaw(outs);
  if (problem) throw initFailed(problem, { id, properties: { ...saved, ...properties } });
  return properties;
}

function lacks(method: keyof Provider, subject: string): Error {
  return new Error(`The provider has no \`${method}\`, which ${subject} needs.`);
}

export function publishedHandlers(
  provider: Provider,
  engineAddress: string | undefined,
): Handlers<typeof ResourceProvider> {
  let engine = engineAddress;
  let schema: PackageSchema | undefined;

  function withRequired(urn: string, fresh: PropertyMap, saved: PropertyMap): PropertyMap {
    schema ??= JSON.parse(provider.schema || "{}") as PackageSchema;
    const resource = schema.resources?.[urnType(urn as Urn)];
    return resource ? new RequiredOutputs(schema).complete(resource, fresh, saved) : fresh;
  }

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
      const created = await keepingPartial(() => provider.create!(urn, toRaw(properties)));
      const id = usableId(created?.id);
      if (id === undefined) throw createdWithoutId();
      return { id, properties: outputsOf(id, created?.outs, properties) };
    },
    async read({ id, urn, properties }) {
      if (!provider.read) return { id, properties };
      const found = await provider.read(id, urn, toRaw(properties));
      const foundId = idAfterRead(found, id);
      if (foundId === undefined) return {};
      return {
        id: foundId,
        properties: found.props ? withRequired(urn, fromRaw(found.props), properties) : properties,
        inputs: found.inputs ? fromRaw(found.inputs) : undefined,
      };
    },
    async update({ id, urn, olds, news }) {
      const updated = await keepingPartial(() => provider.update?.(id, urn, toRaw(olds), toRaw(news)));
      return { properties: withRequired(urn, outputsOf(id, updated?.outs, olds), olds) };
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
