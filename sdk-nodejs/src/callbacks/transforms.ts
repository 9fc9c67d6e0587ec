import * as messages from "@purlin/protocol/messages";
import { complete } from "@purlin/protocol/wire";
import { describeError } from "../describe-error.js";
import type { InvokeTransform } from "../invoke-options.js";
import { toInputs } from "../marshal/deserialize.js";
import { serializeProperties } from "../marshal/serialize.js";
import { providerReference } from "../registration/dependencies.js";
import type { ResourceTransform } from "../resource/options.js";
import { DependencyProviderResource } from "../resource/resource.js";
import { errorOf } from "../scope/failures.js";
import type { Scope } from "../scope/scope.js";
import { Task } from "../scope/work.js";
import { addCallback, standingFor } from "./registry.js";
import { optionsFromMessage, optionsToMessage } from "./transform-options.js";

/** Only an error's message reaches the engine, so it is given the user's frames. */
async function explained<T>(scope: Scope, subject: string, work: (task: Task) => Promise<T>): Promise<T> {
  try {
    return await work(new Task(`the transform of ${subject}`));
  } catch (thrown) {
    if (scope.isMocked) throw errorOf(thrown);
    throw new Error(`The transform of ${subject} failed: ${describeError(errorOf(thrown))}`, { cause: thrown });
  }
}

function resourceCallback(scope: Scope, transform: ResourceTransform): Promise<messages.Callback> {
  return addCallback(scope, messages.TransformRequest, messages.TransformResponse, (request) =>
    explained(scope, `"${request.name}"`, async (task) => {
      const { custom, type, name, properties } = request;
      const options = request.options ?? complete(messages.ResourceOptions, {});
      const opts = optionsFromMessage(request, options);
      const result = await transform({ custom, type, name, props: toInputs(properties), opts });
      if (!result) return { properties, options };
      const changed = await serializeProperties(result.props, task, { keepOutputValues: !scope.isMocked });
      return {
        properties: changed.properties,
        options: result.opts ? await optionsToMessage(request, result.opts, task) : options,
      };
    }),
  );
}

function invokeCallback(scope: Scope, transform: InvokeTransform): Promise<messages.Callback> {
  return addCallback(scope, messages.TransformInvokeRequest, messages.TransformInvokeResponse, (request) =>
    explained(scope, request.token, async (task) => {
      const { token, args, options } = request;
      const opts = {
        provider: options?.provider ? new DependencyProviderResource(options.provider) : undefined,
        version: options?.version || undefined,
        pluginDownloadURL: options?.pluginDownloadUrl || undefined,
      };
      const result = await transform({ token, args: toInputs(args), opts });
      if (!result) return { args, options };
      const { provider, version, pluginDownloadURL } = result.opts ?? opts;
      return {
        args: (await serializeProperties(result.args, task)).properties,
        options: {
          provider: await providerReference(provider, task),
          version,
          pluginDownloadUrl: pluginDownloadURL,
          pluginChecksums: options?.pluginChecksums,
        },
      };
    }),
  );
}

export async function transformCallbacks(scope: Scope, transforms: ResourceTransform[]): Promise<messages.Callback[]> {
  await scope.require("transforms", "transforms");
  const register = async (transform: ResourceTransform): Promise<messages.Callback> =>
    standingFor(scope, transform, await resourceCallback(scope, transform));
  return Promise.all(transforms.map(register));
}

export async function addStackTransform(scope: Scope, transform: ResourceTransform): Promise<void> {
  const [callback] = await transformCallbacks(scope, [transform]);
  await scope.callMonitor((monitor) => monitor.registerStackTransform(callback!));
}

export async function addInvokeTransform(scope: Scope, transform: InvokeTransform): Promise<void> {
  await scope.require("invokeTransforms", "invoke transforms");
  const callback = standingFor(scope, transform, await invokeCallback(scope, transform));
  await scope.callMonitor((monitor) => monitor.registerStackInvokeTransform(callback));
}
