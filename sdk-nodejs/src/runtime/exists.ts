import { containsUnknown, revealSecrets } from "@purlin/protocol/values";
import { errorAt } from "../describe-error.js";
import { serializeProperties, serializeValue } from "../marshal/serialize.js";
import { makeOutput, stateOfError } from "../output/output.js";
import { settled, type OutputState } from "../output/state.js";
import type { Input, Inputs, Output } from "../output/types.js";
import { unknown } from "../output/unknown.js";
import { allExist, expandComponents, providerReference, resourcesIn, urnOf } from "../registration/dependencies.js";
import { ask } from "../registration/register.js";
import { choosePlugin } from "../registration/request.js";
import type { CustomResourceOptions } from "../resource/options.js";
import { currentScope } from "../scope/current.js";
import { isUnimplemented, unsupported } from "../scope/engine-features.js";
import { refuseInMigration } from "../scope/in-migration.js";
import type { Scope } from "../scope/scope.js";
import { Task } from "../scope/work.js";

interface Question {
  readonly type: string;
  readonly id: Input<string>;
  readonly props: Inputs;
  readonly opts: CustomResourceOptions;
  readonly packageRef: Promise<string | undefined> | undefined;
}

async function askWhetherItExists(scope: Scope, task: Task, question: Question): Promise<OutputState> {
  const { type, props, opts, packageRef } = question;
  const sources = await resourcesIn(opts.dependsOn, task, "dependsOn");
  const id = revealSecrets((await serializeValue(question.id, task, {}, sources)) ?? null);
  const { properties, dependencies } = await serializeProperties(props, task, {}, ["id", "urn"]);
  for (const resources of dependencies.values()) resources.forEach((resource) => sources.add(resource));

  const notYet = settled(unknown, false, false, sources);
  if (containsUnknown([id, properties])) return notYet;
  if (typeof id !== "string" || id === "") throw errorAt(task.site!, `There is no ID with which to look for ${type}.`);
  if (!(await allExist(await expandComponents(sources, task), task))) return notYet;

  const request = {
    type,
    id,
    properties,
    parent: opts.parent && (await urnOf(opts.parent, task, "its parent")),
    provider: await providerReference(opts.provider ?? opts.parent?.getProvider(type), task),
    ...(await choosePlugin(packageRef, opts, task)),
  };
  const response = await ask(scope, task, "look for", (monitor) =>
    monitor.existsResource(request).catch((error: unknown) => {
      throw isUnimplemented(error) ? unsupported("`existsResource`") : error;
    }),
  );
  return response.unknown ? notYet : settled(response.exists, true, false, sources);
}

/** Whether the provider finds an object of this type and ID. Nothing is added to the stack. */
export function existsResource(
  type: string,
  id: Input<string>,
  props?: Inputs,
  opts?: CustomResourceOptions,
  packageRef?: Promise<string | undefined>,
): Output<boolean> {
  refuseInMigration("look for a resource");
  const scope = currentScope();
  const question = { type, id, props: props ?? {}, opts: opts ?? {}, packageRef };
  const task = new Task(`a resource of type ${type}`, new Error());
  return makeOutput(scope.work.during(task, () => askWhetherItExists(scope, task, question)).catch(stateOfError));
}
