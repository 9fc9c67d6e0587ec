import type { RegisterResult } from "@purlin/protocol/messages";
import { parseProviderReference } from "@purlin/protocol/urn";
import type { PropertyMap } from "@purlin/protocol/values";
import type { Goal } from "../planner/goal.js";
import { closure } from "../planner/graph.js";
import type { Run } from "../run/run.js";
import { registerResource } from "../steps/register.js";
import { goalOf, type Declaration } from "./declaration.js";
import { collectDependencies, forEveryProperty, type PropertyDependencies } from "./dependencies.js";
import type { MonitorContext } from "./context.js";

export interface Constructed {
  readonly urn: string;
  readonly object: PropertyMap;
  readonly propertyDependencies?: PropertyDependencies;
  readonly result?: RegisterResult;
}

/** Has a provider make a component. It registers the component and its children with the monitor, as a program would. */
export async function construct(context: MonitorContext, declaration: Declaration): Promise<Constructed> {
  const { run } = context;
  const { request, options, properties, dependencies, propertyDependencies } = declaration;
  const providerUrn = parseProviderReference(declaration.provider ?? "")?.urn;
  if (providerUrn && run.registrations.hasFailed(providerUrn)) return standIn(run, goalOf(context, declaration), true);
  const provider = await run.providers.get(declaration.provider);
  if (!(await provider.isUsable())) return standIn(run, goalOf(context, declaration), false);

  await provider.extend(context.packages.extensionFields(request));
  const answer = await provider.construct({
    ...context.programInfo,
    type: request.type,
    name: request.name,
    parent: request.parent,
    inputs: properties,
    inputDependencies: forEveryProperty(properties, propertyDependencies),
    dependencies,
    protect: options.protect,
    providers: options.providers,
    aliases: options.aliases,
    additionalSecretOutputs: options.additionalSecretOutputs,
    customTimeouts: options.customTimeouts,
    deletedWith: options.deletedWith,
    deleteBeforeReplace: options.deleteBeforeReplace,
    ignoreChanges: options.ignoreChanges,
    replaceOnChanges: options.replaceOnChanges,
    replaceWith: options.replaceWith,
    replacementTrigger: options.replacementTrigger,
    retainOnDelete: options.retainOnDelete,
    resourceHooks: options.hooks,
  });
  run.reporter.masker.learn(answer.state);
  return {
    urn: answer.urn,
    object: answer.state,
    propertyDependencies: collectDependencies(answer.state, answer.stateDependencies),
  };
}

/**
 * With no provider to ask, the component is taken to be as it was. Nothing shows that its children are unwanted.
 * If the provider failed, the reference to it gets the component skipped.
 */
async function standIn(run: Run, goal: Goal, providerFailed: boolean): Promise<Constructed> {
  const { graph } = run.ledger;
  const inputs = graph.live(goal.state.urn)?.state.inputs ?? {};
  const provider = providerFailed ? goal.state.provider : undefined;
  const { state, result } = await registerResource(run, { ...goal, state: { ...goal.state, inputs, provider } });
  const old = graph.live(run.registrations.formerUrnOf(state.urn) ?? state.urn);
  for (const entry of closure(old ? graph.childrenOf(old) : [], (child) => graph.childrenOf(child))) {
    run.registrations.claim(entry);
  }
  return { urn: state.urn, object: {}, result };
}
