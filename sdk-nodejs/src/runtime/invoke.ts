import type { CheckFailure, UrnList } from "@purlin/protocol/messages";
import { isProviderType } from "@purlin/protocol/urn";
import { containsSecret, isUnknown, revealSecrets, someValue, type PropertyMap } from "@purlin/protocol/values";
import { isResourceReference, ResourceReference, UNKNOWN_TEXT } from "@purlin/protocol/values";
import { errorAt } from "../describe-error.js";
import type { InvokeOptions, InvokeOutputOptions } from "../invoke-options.js";
import { setEntry } from "../markers.js";
import { dependenciesOn, toPlain } from "../marshal/deserialize.js";
import { serializeProperties } from "../marshal/serialize.js";
import { makeOutput, stateOfError } from "../output/output.js";
import { settled, type Dependencies, type OutputState } from "../output/state.js";
import type { Inputs, Output } from "../output/types.js";
import { unknown } from "../output/unknown.js";
import {
  allExist,
  expandComponents,
  providerReference,
  resourcesIn,
  urnOf,
  urnsOf,
} from "../registration/dependencies.js";
import { ask } from "../registration/register.js";
import { choosePlugin } from "../registration/request.js";
import type { Resource } from "../resource/resource.js";
import { currentScope } from "../scope/current.js";
import { isExtension } from "../scope/extensions.js";
import { isFailure } from "../scope/failures.js";
import { refuseInMigration } from "../scope/in-migration.js";
import type { Scope } from "../scope/scope.js";
import { Task } from "../scope/work.js";

type PackageRef = Promise<string | undefined>;

interface Invocation {
  readonly tok: string;
  readonly props: Inputs;
  readonly opts: InvokeOutputOptions;
  readonly packageRef: PackageRef | undefined;
  /** The result is an Output, so it may stay unknown until the resources that it depends on exist. */
  readonly asOutput: boolean;
}

interface Returned {
  readonly return: PropertyMap;
  readonly failures: readonly CheckFailure[];
}

function resultOf(scope: Scope, task: Task, response: Returned, secret: boolean, sources: Dependencies): OutputState {
  if (response.failures.length > 0) {
    const reasons = response.failures.map(({ property, reason }) => (property ? `${reason} (${property})` : reason));
    throw errorAt(task.site!, `Failed to call ${task.label}: ${reasons.join("; ")}`);
  }
  const result = toPlain(response.return, scope.store.settings.options.dryRun === true);
  return settled(result.value, result.known, result.secret || secret, sources);
}

async function runInvoke(scope: Scope, task: Task, invocation: Invocation): Promise<OutputState> {
  const { tok, props, opts, packageRef, asOutput } = invocation;
  const sources = await resourcesIn(asOutput ? opts.dependsOn : undefined, task, "dependsOn");
  const { properties, dependencies } = await serializeProperties(props ?? {}, task);
  for (const resources of dependencies.values()) resources.forEach((resource) => sources.add(resource));
  const secret = containsSecret(properties);
  const notYet = settled(unknown, false, secret, sources);
  if (someValue(properties, isUnknown)) return notYet;
  const needed = asOutput ? await expandComponents(sources, task) : [];
  if (!(await allExist(needed, task))) return notYet;
  const plugin = await choosePlugin(packageRef, opts, task);
  const request = {
    tok,
    // Many providers cannot take secrets here. The result is marked secret in their place.
    args: revealSecrets(properties) as PropertyMap,
    provider: await providerReference(opts.provider ?? opts.parent?.getProvider(tok), task),
    // Only the engine knows which of the parent's providers serves an extension package.
    parent: opts.parent && isExtension(scope, plugin.packageRef) ? await urnOf(opts.parent, task, "its parent") : "",
    acceptResources: true,
    // Only the engine sees what a remote component is made of.
    dependsOn: await urnsOf(needed, task, "a dependency"),
    ...plugin,
  };
  const response = await ask(scope, task, "call", (monitor) => monitor.invoke(request));
  return response.unknown ? notYet : resultOf(scope, task, response, secret, sources);
}

function startInvoke(invocation: Invocation): Promise<OutputState> {
  refuseInMigration("call a function");
  const scope = currentScope();
  const task = new Task(`the function ${invocation.tok}`, new Error());
  return scope.work.during(task, () => runInvoke(scope, task, { ...invocation, opts: invocation.opts ?? {} }));
}

function onlyMember(result: any): any {
  return result === unknown ? unknown : Object.values(result ?? {})[0];
}

/** Calls a provider's function. In a preview with unknown arguments the result is an empty object. */
export async function invoke(
  tok: string,
  props: Inputs,
  opts: InvokeOptions = {},
  packageRef?: PackageRef,
): Promise<any> {
  try {
    const { value } = await startInvoke({ tok, props, opts, packageRef, asOutput: false });
    return value === unknown ? {} : value;
  } catch (thrown) {
    if (!isFailure(thrown)) throw thrown;
    thrown.handled = true;
    throw thrown.error;
  }
}

/** Calls a provider's function once its arguments are known and the resources that they come from exist. */
export function invokeOutput<T>(
  tok: string,
  props: Inputs,
  opts: InvokeOutputOptions = {},
  packageRef?: PackageRef,
): Output<T> {
  return makeOutput(startInvoke({ tok, props, opts, packageRef, asOutput: true }).catch(stateOfError));
}

/** `invoke` for a function whose result is one value. */
export function invokeSingle(tok: string, props: Inputs, opts?: InvokeOptions, packageRef?: PackageRef): Promise<any> {
  return invoke(tok, props, opts, packageRef).then(onlyMember);
}

/** `invokeOutput` for a function whose result is one value. */
export function invokeSingleOutput<T>(
  tok: string,
  props: Inputs,
  opts?: InvokeOptions,
  packageRef?: PackageRef,
): Output<T> {
  return invokeOutput<any>(tok, props, opts, packageRef).apply<T>(onlyMember);
}

/** The Pulumi CLI finds a provider by the very text of this ID, and knows no provider by the usual empty one. */
function withProviderId(args: PropertyMap): PropertyMap {
  const self = args.__self__;
  if (!isResourceReference(self) || !isUnknown(self.id)) return args;
  return { ...args, __self__: new ResourceReference(self.urn, UNKNOWN_TEXT, self.packageVersion) };
}

/** Calls a method of a resource. `props.__self__` is the resource. */
export function call<T>(tok: string, props: Inputs, res?: Resource, packageRef?: PackageRef): Output<T> {
  refuseInMigration("call a method");
  const scope = currentScope();
  const called = scope.work.during(new Task(`the method ${tok}`, new Error()), async (task) => {
    const mode = { keepOutputValues: !scope.isMocked, referencesAreFree: true };
    const { properties, dependencies } = await serializeProperties(props, task, mode);
    const argDependencies: Record<string, UrnList> = {};
    for (const [key, resources] of dependencies) {
      setEntry(argDependencies, key, { urns: await urnsOf(resources, task, "a dependency") });
    }
    const plugin = { version: res?.__version, pluginDownloadURL: res?.__pluginDownloadURL };
    const request = {
      tok,
      args: isProviderType(tok) ? withProviderId(properties) : properties,
      argDependencies,
      provider: await providerReference(res?.__prov, task),
      ...(await choosePlugin(packageRef, plugin, task)),
    };
    const response = await ask(scope, task, "call", (monitor) => monitor.call(request));
    const sources = Object.values(response.returnDependencies).flatMap(({ urns }) => urns);
    return resultOf(scope, task, response, false, dependenciesOn(sources));
  });
  return makeOutput(called.catch(stateOfError));
}

/** `call` for a method whose result is one value. */
export function callSingle<T>(tok: string, props: Inputs, res?: Resource, packageRef?: PackageRef): Output<T> {
  return call<any>(tok, props, res, packageRef).apply<T>(onlyMember);
}
