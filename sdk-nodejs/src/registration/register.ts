import type { ReadResourceResponse, RegisterResourceResponse } from "@purlin/protocol/messages";
import { isMap, revealSecrets, UNKNOWN_TEXT, type PropertyMap } from "@purlin/protocol/values";
import { messageOf } from "@purlin/support";
import { errorAt } from "../describe-error.js";
import { output } from "../output/index.js";
import type { Resource } from "../resource/resource.js";
import { isReported, markReported } from "../scope/failures.js";
import type { MonitorClient, Scope } from "../scope/scope.js";
import { secrecyUnderWay } from "../scope/secrecy.js";
import { noteLeftOut } from "../scope/skipped-applies.js";
import { Task } from "../scope/work.js";
import { settle } from "./dependencies.js";
import { PendingOutputs, type Answer } from "./pending-outputs.js";
import { prepare, registerRequest, type Registration } from "./request.js";
import { sourcePositionOf } from "./source-position.js";
import type { Declaration } from "./start.js";

/** Calls the engine for a task, once the stack's transforms are in place. An error points at the user's line. */
export async function ask<T>(
  scope: Scope,
  task: Task,
  failedTo: string,
  call: (monitor: MonitorClient) => Promise<T>,
): Promise<T> {
  task.waitFor("the engine");
  if (scope.stackTransformsAdded) await scope.stackTransformsAdded;
  const secrecy = secrecyUnderWay(scope);
  if (secrecy) await secrecy;
  if (scope.store.callbacks) await scope.store.callbacks.awaitStackRegistrations();
  try {
    return await scope.callMonitor(call);
  } catch (error) {
    // A test should see the very error that its mock threw.
    if (scope.isMocked) throw (error as Error).cause ?? error;
    const located = errorAt(
      task.site ?? new Error(),
      `Failed to ${failedTo} ${task.label}: ${messageOf(error)}`,
      error,
    );
    throw isReported(error) ? markReported(located) : located;
  }
}

function isPreview(scope: Scope): boolean {
  return scope.store.settings.options.dryRun === true;
}

function noteResult({ scope, task }: Registration, response: RegisterResourceResponse | ReadResourceResponse): void {
  if (response.result !== "success") {
    throw markReported(errorAt(task.site!, `The engine could not deploy ${task.label}.`));
  }
  if (response.unknown) noteLeftOut(scope, task.resource!);
}

async function create(registration: Registration): Promise<Answer> {
  const { scope, task, declared } = registration;
  const makeRequest = await registerRequest(registration);
  let inputs: PropertyMap | undefined;
  const send = (): Promise<RegisterResourceResponse> => {
    const request = makeRequest();
    inputs = request.object;
    return ask(scope, task, "register", (monitor) => monitor.registerResource(request));
  };
  task.waitFor("the engine");
  // Only custom resources take turns: a component's answer may wait for resources that are behind it.
  const response = await (declared.custom ? scope.registrations.run(send) : send());
  noteResult(registration, response);
  return {
    urn: response.urn,
    id: response.id === UNKNOWN_TEXT ? "" : response.id,
    outputs: response.object,
    inputs,
    dependencies: response.propertyDependencies,
    isPartial: isPreview(scope) || response.unknown,
  };
}

async function read(registration: Registration): Promise<Answer> {
  const { scope, task, declared } = registration;
  const { basics, properties } = await prepare(registration);
  const given = await settle(output(declared.opts.id), task, 'its option "id"');
  const id = given.known ? String(given.value as string) : "";
  const request = { ...basics, properties, id: id || UNKNOWN_TEXT };
  const response = await scope.registrations.run(() =>
    ask(scope, task, "read", (monitor) => monitor.readResource(request)),
  );
  noteResult(registration, response);
  return {
    urn: response.urn,
    // Older engines do not say which ID the provider answered with.
    id: response.id && response.id !== UNKNOWN_TEXT ? response.id : id,
    outputs: response.properties,
    inputs: properties,
    isPartial: isPreview(scope) || response.unknown,
  };
}

async function lookUp({ scope, task, declared }: Registration): Promise<Answer> {
  const request = { tok: "pulumi:pulumi:getResource", args: { urn: declared.opts.urn! }, acceptResources: true };
  const response = await ask(scope, task, "look up", (monitor) => monitor.invoke(request));
  const [failure] = response.failures;
  if (failure) throw errorAt(task.site!, `Failed to look up ${task.label}: ${failure.reason}`);
  const { id, state } = response.return;
  const plainId = revealSecrets(id ?? "");
  return {
    urn: request.args.urn,
    id: typeof plainId === "string" ? plainId : "",
    outputs: isMap(state) ? state : {},
    isPartial: isPreview(scope),
  };
}

async function complete(registration: Registration, outputs: PendingOutputs): Promise<void> {
  const { scope, task, declared } = registration;
  try {
    // The constructors of subclasses have yet to run.
    await Promise.resolve();
    if (declared.opts.urn) outputs.resolve(await lookUp(registration));
    else outputs.resolve(await (declared.opts.id ? read(registration) : create(registration)));
  } catch (thrown) {
    outputs.fail(scope.failures.raiseFatal(thrown));
  } finally {
    scope.work.end(task);
  }
}

/** Gives the resource its Outputs now, and their values once the engine has answered. */
export function register(scope: Scope, resource: Resource, parent: Resource | undefined, declared: Declaration): void {
  const { type, name, custom, remote, props, opts } = declared;
  const outputs = new PendingOutputs(resource);
  outputs.add("urn");
  if (custom) outputs.add("id");
  if (custom || remote || opts.urn) {
    for (const key of Object.keys(props)) {
      if (key !== "id" && key !== "urn") outputs.add(key);
    }
  }
  const task = scope.work.begin(new Task(`the resource "${name}" (${type})`, new Error(), resource));
  // The stack itself has no parent, and no line in the program.
  const position = parent && !scope.isMocked ? sourcePositionOf(resource) : undefined;
  void complete({ scope, task, resource, parent, declared, position }, outputs);
}
