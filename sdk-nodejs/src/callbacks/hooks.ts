import type { ErrorHookRequest, ResourceHookRequest } from "@purlin/protocol/messages";
import type { PropertyMap } from "@purlin/protocol/values";
import { messageOf } from "@purlin/support";
import { toPlainProperties } from "../marshal/deserialize.js";
import { secret } from "../output/index.js";
import type { ErrorHook, ResourceHook, ResourceHookArgs } from "../resource/hooks.js";
import { currentScope } from "../scope/current.js";
import { refuseInMigration } from "../scope/in-migration.js";
import type { Scope } from "../scope/scope.js";
import { Task } from "../scope/work.js";

function forHook(properties: PropertyMap | undefined): Record<string, any> | undefined {
  return properties && toPlainProperties(properties, secret);
}

function commonArgs(request: ResourceHookRequest | ErrorHookRequest): ResourceHookArgs {
  const { urn, id, name, type } = request;
  const [newInputs, oldInputs, oldOutputs] = [request.newInputs, request.oldInputs, request.oldOutputs].map(forHook);
  return { urn, id, name, type, newInputs, oldInputs, oldOutputs };
}

/** The engine takes an empty text as success. */
function errorText(error: unknown): string {
  return messageOf(error) || "The hook threw an error with no message.";
}

function addHook(name: string, add: (scope: Scope) => Promise<unknown>): Promise<void> {
  refuseInMigration("add a hook");
  const scope = currentScope();
  scope.stayUntilShutdown();
  const added = scope.work.during(new Task(`the hook "${name}"`), async () => {
    await add(scope);
  });
  added.catch((error: unknown) => scope.failures.raiseFatal(error));
  return added;
}

export function registerResourceHook(hook: ResourceHook): Promise<void> {
  return addHook(hook.name, async (scope) => {
    await scope.require("resourceHooks", "resource hooks");
    const { ResourceHookRequest, ResourceHookResponse } = await import("@purlin/protocol/messages");
    const { addCallback } = await import("./registry.js");
    const callback = await addCallback(scope, ResourceHookRequest, ResourceHookResponse, async (request) => {
      try {
        await hook.callback({ ...commonArgs(request), newOutputs: forHook(request.newOutputs) });
        return {};
      } catch (error) {
        return { error: errorText(error) };
      }
    });
    const { onDryRun, ignoreErrors } = hook.opts ?? {};
    const request = { name: hook.name, callback, onDryRun, ignoreErrors };
    return scope.callMonitor((monitor) => monitor.registerResourceHook(request));
  });
}

export function registerErrorHook(hook: ErrorHook): Promise<void> {
  return addHook(hook.name, async (scope) => {
    await scope.require("errorHooks", "error hooks");
    const { ErrorHookRequest, ErrorHookResponse } = await import("@purlin/protocol/messages");
    const { addCallback } = await import("./registry.js");
    const callback = await addCallback(scope, ErrorHookRequest, ErrorHookResponse, async (request) => {
      try {
        const { failedOperation, errors } = request;
        return { retry: await hook.callback({ ...commonArgs(request), failedOperation, errors: [...errors] }) };
      } catch (error) {
        return { error: errorText(error) };
      }
    });
    return scope.callMonitor((monitor) => monitor.registerErrorHook({ name: hook.name, callback }));
  });
}
