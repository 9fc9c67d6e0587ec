import { isDistinctive } from "@purlin/protocol/masking";
import type {
  CallResponseInit,
  ResourceCallRequest,
  ResourceInvokeRequest,
  ResourceInvokeResponseInit,
} from "@purlin/protocol/messages";
import { isProviderType, parseProviderReference, providerReference, type Urn } from "@purlin/protocol/urn";
import {
  containsUnknown,
  downgrade,
  isList,
  isOutputValue,
  isResourceReference,
  makeSecret,
  READ_OUTPUT_FUNCTION,
  SECRECY_FUNCTION,
  SKIPPED_APPLY_FUNCTION,
  POSTPONED_APPLY_FUNCTION,
  UNKNOWN_TEXT,
} from "@purlin/protocol/values";
import type { PropertyMap, ResourceReference } from "@purlin/protocol/values";
import { isUserError, reword } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { objectIdOf } from "../providers/terraform/ids.js";
import { Halt } from "../run/control.js";
import type { Run } from "../run/run.js";
import { refuseUnreadableSecrets } from "../secrets/unreadable.js";
import { noteReadOutput } from "../steps/read-outputs.js";
import { NO_OUTPUT_VALUES } from "./declaration.js";
import { collectDependencies, forEveryProperty } from "./dependencies.js";
import type { MonitorContext } from "./context.js";

const GET_RESOURCE = "pulumi:pulumi:getResource";

/** A provider's error goes back to the program, which may catch it. */
export async function onInvoke(
  context: MonitorContext,
  request: ResourceInvokeRequest,
): Promise<ResourceInvokeResponseInit> {
  const { run, family, packages } = context;
  const { tok, version, pluginDownloadUrl, pluginChecksums, packageRef } = request;
  // The SDK's own call, which must work with every provider turned off and leave no trace in the state.
  if (tok === GET_RESOURCE) return { return: describeResource(run, request.args) };
  if (tok === SECRECY_FUNCTION) return noteSecrecy(run, request.args);
  if (tok === SKIPPED_APPLY_FUNCTION) return noteSkippedApply(run, request.args);
  if (tok === POSTPONED_APPLY_FUNCTION) return notePostponedApply(run);
  if (tok === READ_OUTPUT_FUNCTION) return noteReadOutput(run, request.args).then(() => ({}));

  run.reporter.masker.learn(request.args);
  refuseUnreadableSecrets(request.args);
  const chosen = request.provider || packages.providerIn(family.of(request.parent)?.providers, tok, request);
  const { properties, options } = await context.transforms.invoke(tok, {
    properties: request.args,
    options: { provider: chosen, version, pluginDownloadUrl, pluginChecksums },
  });
  const reference = await packages.providerFor(tok, { ...options, packageRef });
  const args = await context.assets.hash(downgrade(properties, NO_OUTPUT_VALUES));
  const isAbsent = (urn: Urn): boolean => run.registrations.isUnmade(urn) || run.registrations.hasFailed(urn);
  const isTooEarly = (request.dependsOn as Urn[]).some(isAbsent);
  if (isTooEarly || containsUnknown(args) || hasFailed(context, reference)) return { unknown: true };

  const provider = await run.providers.get(reference);
  await provider.extend(packages.extensionFields(request));
  const answer = await provider.invoke(tok, args);
  if (!answer) return { unknown: true };
  run.reporter.masker.learn(answer.return);
  // A function's promise gives the program its result with no marks.
  run.reporter.tracer.learnResult(answer.return);
  return { ...answer, return: downgrade(answer.return, { ...NO_OUTPUT_VALUES, resources: request.acceptResources }) };
}

/** Calls a method of a resource. It may register resources, so its failure stops the run. */
export async function onCall(context: MonitorContext, request: ResourceCallRequest): Promise<CallResponseInit> {
  const { run } = context;
  const { tok, args } = request;
  const self = selfOf(request);
  try {
    run.reporter.masker.learn(args);
    refuseUnreadableSecrets(args);
    const reference = await providerOfCall(context, request, self);
    const provider = hasFailed(context, reference) ? undefined : await run.providers.get(reference);
    const argDependencies = forEveryProperty(args, collectDependencies(args, request.argDependencies));
    await provider?.extend(context.packages.extensionFields(request));
    const answer = await provider?.call({
      ...context.programInfo,
      tok,
      args: await context.assets.hash(args),
      argDependencies,
    });
    if (!answer) return {};
    run.reporter.masker.learn(answer.return);
    run.reporter.tracer.learn(answer.return);
    return {
      failures: answer.failures,
      return: downgrade(answer.return, NO_OUTPUT_VALUES),
      returnDependencies: collectDependencies(answer.return, answer.returnDependencies),
    };
  } catch (cause) {
    const named = isUserError(cause) ? reword(cause, `The call of ${tok} failed: ${cause.message}`) : cause;
    run.reporter.abort(named, self?.urn);
    throw new Halt();
  }
}

function noteSkippedApply({ registrations, program }: Run, { sources }: PropertyMap): ResourceInvokeResponseInit {
  if (!isList(sources) || sources.some((urn) => registrations.isWithheld(urn as Urn))) program.noteSkippedApply();
  return {};
}

function notePostponedApply({ program }: Run): ResourceInvokeResponseInit {
  program.postponedAnApply = true;
  return {};
}

function noteSecrecy({ reporter }: Run, args: PropertyMap): ResourceInvokeResponseInit {
  const [secret = [], unmarked = []] = [args.secret, args.unmarked].map((list) =>
    isList(list) ? list.map(makeSecret) : [],
  );
  // Much that is computed from a secret is an ordinary word.
  const derived = isList(args.derived)
    ? args.derived.filter((text) => typeof text === "string" && isDistinctive(text))
    : [];
  reporter.masker.learn([secret, unmarked, derived.map(makeSecret)]);
  reporter.tracer.learnDeclared(secret);
  reporter.tracer.learnUnmarked(unmarked);
  reporter.tracer.release(args.released ?? null);
  return { return: {} };
}

export function hasFailed({ run }: MonitorContext, reference: string): boolean {
  const urn = parseProviderReference(reference)?.urn;
  return urn !== undefined && run.registrations.hasFailed(urn);
}

function selfOf({ args: { __self__: self } }: ResourceCallRequest): ResourceReference | undefined {
  const value = isOutputValue(self) ? self.value : self;
  return isResourceReference(value) ? value : undefined;
}

async function providerOfCall(
  context: MonitorContext,
  request: ResourceCallRequest,
  self?: ResourceReference,
): Promise<string> {
  if (isProviderType(request.tok) && self)
    return providerReference(self.urn, typeof self.id === "string" && self.id ? self.id : UNKNOWN_TEXT);
  const owner = self && context.family.of(self.urn);
  const provider = request.provider || (owner?.provider ?? owner?.methodsProvider ?? "");
  return context.packages.providerFor(request.tok, { ...request, provider });
}

function describeResource({ registrations }: Run, { urn = null }: PropertyMap): PropertyMap {
  const state = typeof urn === "string" ? registrations.stateOf(urn as Urn) : undefined;
  if (state) return { urn, id: objectIdOf(state) ?? "", provider: state.provider ?? "", state: state.outputs };
  throw new UserError(`The resource ${typeof urn === "string" ? urn : "asked for"} has not been registered.`, {
    code: "engine/unknown-resource",
  });
}
