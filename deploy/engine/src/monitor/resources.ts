import type {
  ReadResourceRequest,
  ReadResourceResponseInit,
  RegisterResourceOutputsRequest,
  RegisterResourceRequest,
  RegisterResourceResponseInit,
} from "@purlin/protocol/messages";
import { createUrn, isProviderType, ROOT_STACK_TYPE, urnType, type Urn } from "@purlin/protocol/urn";
import { containsUnknown, downgrade, isUnknownText, type PropertyMap } from "@purlin/protocol/values";
import { UserError } from "../error-codes.js";
import { Halt } from "../run/control.js";
import { explainCopiedOutputs } from "../secrets/copied-outputs.js";
import { refuseSecretOutputNames } from "../secrets/names.js";
import { refuseUnreadableSecrets } from "../secrets/unreadable.js";
import { registerOutputs } from "../steps/outputs.js";
import { readResource } from "../steps/read.js";
import { registerResource } from "../steps/register.js";
import { construct } from "./construct.js";
import { declare, goalOf, NO_OUTPUT_VALUES } from "./declaration.js";
import { distinct } from "./dependencies.js";
import { formatSourcePosition, optionalUrn, requireToken, requireUrn, unlessEmpty } from "./fields.js";
import { heardOf } from "./previewed.js";
import type { MonitorContext } from "./context.js";

export function onRegisterResource(
  context: MonitorContext,
  request: RegisterResourceRequest,
): Promise<RegisterResourceResponseInit> {
  return about(context, request, async (urn) => {
    const declaration = await declare(context, urn, request);
    const { options, provider, transforms } = declaration;
    const providers = request.custom ? undefined : options.providers;
    if (request.remote) {
      context.family.recordRemote(urn, options);
      const answer = await context.migrations.whileConstructing(urn, request.stateMigrations, () =>
        construct(context, declaration),
      );
      const heritage = context.family.of(answer.urn) ?? { deletedWith: "" };
      context.family.record(answer.urn as Urn, { ...heritage, transforms, providers, methodsProvider: provider });
      return { ...answer, object: forProgram(answer.object, request) };
    }

    const goal = goalOf(context, declaration);
    await context.migrations.apply(goal, request.stateMigrations);
    const { state, result, unknown } = await registerResource(context.run, goal);
    const { protect, retainOnDelete, deletedWith } = options;
    context.family.record(state.urn, { transforms, protect, retainOnDelete, deletedWith, provider, providers });
    if (result !== "success" && !request.supportsResultReporting) {
      // This SDK would take the answer for a success.
      context.run.control.stop();
      throw new Halt();
    }
    const { id, outputs } = heardOf(context.run, state);
    return {
      urn: state.urn,
      id,
      object: request.custom ? forProgram(outputs, request) : {},
      result,
      unknown,
    };
  });
}

export function onReadResource(
  context: MonitorContext,
  request: ReadResourceRequest,
): Promise<ReadResourceResponseInit> {
  return about(context, request, async (urn) => {
    const { type, id } = request;
    requireToken(type);
    if (isProviderType(type))
      throw new UserError("A provider cannot be read with `get`.", { code: "engine/bad-request" });
    refuseUnreadableSecrets([request.name, id, request.properties]);
    const { packages, family } = context;
    const extension = packages.extensionFields(request);
    const offered = extension.extension && family.of(request.parent)?.providers;
    const provider = request.provider || packages.providerIn(offered, type, request);
    const { state, result, unknown } = await readResource(context.run, {
      state: context.run.reporter.tracer.markResource({
        urn,
        type,
        id,
        custom: true,
        external: true,
        inputs: await context.assets.hash(downgrade(request.properties, NO_OUTPUT_VALUES)),
        outputs: {},
        parent: optionalUrn(request.parent, "parent"),
        provider: await packages.providerFor(type, { ...request, provider }),
        ...extension,
        dependencies: unlessEmpty(distinct(request.dependencies)),
        additionalSecretOutputs: unlessEmpty(request.additionalSecretOutputs),
        sourcePosition: formatSourcePosition(request.sourcePosition, context.run.options.programDir),
      }),
    });
    const heard = heardOf(context.run, state);
    const properties = forProgram(heard.outputs, { ...request, supportsPartialValues: true });
    return { urn: state.urn, id: isUnknownText(heard.id ?? "") ? "" : heard.id, properties, result, unknown };
  });
}

export async function onRegisterOutputs(
  context: MonitorContext,
  request: RegisterResourceOutputsRequest,
): Promise<void> {
  const { run } = context;
  const urn = requireUrn(request.urn, "resource");
  refuseUnreadableSecrets(request.outputs);
  const hashed = await context.assets.hash(downgrade(request.outputs, NO_OUTPUT_VALUES));
  const outputs = run.reporter.tracer.markProperties(hashed);
  run.reporter.masker.learn(outputs);
  refuseSecretOutputNames(run, urn, outputs);
  if (urnType(urn) !== ROOT_STACK_TYPE) return run.control.steps.track(() => registerOutputs(run, urn, outputs));
  explainCopiedOutputs(run, urn, hashed, outputs);
  context.stackOutputs = { urn, outputs };
}

/**
 * Any fault in a registration stops the run. Were it only handed back, a program that caught it would end well,
 * and the resource would be deleted for not having been registered.
 */
async function about<T>(
  { run }: MonitorContext,
  { parent, type, name }: RegisterResourceRequest | ReadResourceRequest,
  register: (urn: Urn) => Promise<T>,
): Promise<T> {
  const urn = createUrn(run.options.stack, run.options.project, optionalUrn(parent, "parent"), type, name);
  try {
    run.control.throwIfStopped();
    if (run.program.hasEnded && !isProviderType(type)) throw lateRegistration();
    return await register(urn);
  } catch (error) {
    run.reporter.abort(error, urn);
    throw new Halt();
  }
}

function lateRegistration(): UserError {
  return new UserError("The resource was registered after the program had ended, so no more is deleted.", {
    code: "engine/late-registration",
    fix: "Have the program wait for the code that declares it.",
  });
}

type Understanding = Pick<RegisterResourceRequest, "acceptSecrets" | "acceptResources" | "supportsPartialValues">;

function forProgram(
  outputs: PropertyMap,
  { acceptSecrets, acceptResources, supportsPartialValues }: Understanding,
): PropertyMap {
  const plain = downgrade(outputs, { secrets: acceptSecrets, resources: acceptResources, outputs: false });
  if (supportsPartialValues) return plain;
  return Object.fromEntries(Object.entries(plain).filter(([, value]) => !containsUnknown(value)));
}
