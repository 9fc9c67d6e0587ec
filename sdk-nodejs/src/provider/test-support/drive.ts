// Calls a provider in the order that an engine does, in this process.
import { Engine, ErrorResourceInitFailed, ResourceProvider } from "@purlin/protocol/messages";
import { implement, localClient, serve, type RpcError } from "@purlin/protocol/rpc";
import type { PropertyMap } from "@purlin/protocol/values";
import { onTestFinished } from "vitest";
import type { ProviderDefinition } from "../definition.js";
import { providerHandlers } from "../typed/handlers.js";
import type { PackageSchema } from "../typed/schema.js";

export interface Deployed {
  id: string;
  inputs: PropertyMap;
  outputs: PropertyMap;
}

export async function drive(
  definition: ProviderDefinition<any>,
  schema: PackageSchema,
  { config = {} as PropertyMap, env = {} } = {},
) {
  const logs: string[] = [];
  const engine = await serve(
    implement(Engine, { log: ({ severity, message }) => void logs.push(`${severity}: ${message}`) }),
  );
  const provider = providerHandlers({ definition, schema, env, engineAddress: engine.address });
  onTestFinished(() => {
    provider.close();
    return engine.close();
  });
  const client = localClient(ResourceProvider, provider.handlers);
  await client.configure({ args: config });

  function resource(type: string, name = "it") {
    const urn = `urn:pulumi:dev::proj::${schema.name}:index:${type}::${name}`;
    async function check(news: PropertyMap, olds?: PropertyMap) {
      const { inputs, failures } = await client.check({ urn, news, olds });
      if (failures.length > 0) throw new Error(failures.map(({ reason }) => reason).join("\n"));
      return inputs!;
    }
    const change = async (old: Deployed, given: PropertyMap) => {
      return { urn, id: old.id, olds: old.outputs, oldInputs: old.inputs, news: await check(given, old.inputs) };
    };
    return {
      check,
      create: async (given: PropertyMap, options = {}): Promise<Deployed> => {
        const inputs = await check(given);
        const { id, properties } = await client.create({ urn, properties: inputs, ...options });
        return { id, inputs, outputs: properties };
      },
      diff: async (old: Deployed, given: PropertyMap) => client.diff(await change(old, given)),
      async update(old: Deployed, given: PropertyMap, options = {}): Promise<Deployed> {
        const request = await change(old, given);
        return {
          id: old.id,
          inputs: request.news,
          outputs: (await client.update({ ...request, ...options })).properties,
        };
      },
      /** A refresh, or an import when it is given an ID alone. */
      read: async (old: Pick<Deployed, "id"> & Partial<Deployed>): Promise<Deployed | undefined> => {
        const { id, inputs, properties } = await client.read({
          urn,
          id: old.id,
          inputs: old.inputs,
          properties: old.outputs,
        });
        return id ? { id, inputs: inputs!, outputs: properties } : undefined;
      },
      delete: (old: Deployed) => client.delete({ urn, id: old.id, properties: old.outputs, oldInputs: old.inputs }),
    };
  }
  return { client, logs, resource };
}

/** What a failed create or update tells the engine to save. */
export async function savedBy(failing: Promise<unknown>) {
  const error = (await failing.catch((thrown: unknown) => thrown)) as RpcError;
  return error.detail(ErrorResourceInitFailed);
}
