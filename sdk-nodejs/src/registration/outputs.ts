import { isMap, isSecret, makeSecret, type PropertyMap, type PropertyValue } from "@purlin/protocol/values";
import { serializeValue } from "../marshal/serialize.js";
import type { Inputs, Output } from "../output/types.js";
import type { Resource } from "../resource/resource.js";
import { currentScope } from "../scope/current.js";
import { refuseInMigration } from "../scope/in-migration.js";
import { Task } from "../scope/work.js";
import { urnOf } from "./dependencies.js";
import { ask } from "./register.js";

/** Outputs are a map on the wire, so one that is secret as a whole has each member marked. */
function asMap(value: PropertyValue | undefined): PropertyMap {
  if (!isSecret(value)) return isMap(value) ? value : {};
  return Object.fromEntries(Object.entries(asMap(value.value)).map(([key, member]) => [key, makeSecret(member)]));
}

/** @internal Rejects with whatever stopped it. */
export function sendOutputs(resource: Resource, outputs: unknown, task: Task): Promise<void> {
  const scope = currentScope();
  return scope.work.during(task, async () => {
    const urn = await urnOf(resource, task, "its resource");
    const request = { urn, outputs: asMap(await serializeValue(outputs, task)) };
    await ask(scope, task, "record", (monitor) => monitor.registerResourceOutputs(request));
  });
}

/** Records a component's outputs, and tells the engine that it is complete. */
export function registerResourceOutputs(res: Resource, outputs: Inputs | Promise<Inputs> | Output<Inputs>): void {
  refuseInMigration("register outputs");
  const { failures } = currentScope();
  const task = new Task(`the outputs of "${res.__name}" (${res.__pulumiType})`, new Error());
  sendOutputs(res, outputs, task).catch((thrown: unknown) => failures.raiseFatal(thrown));
}
