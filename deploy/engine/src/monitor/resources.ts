import type {
  ReadResourceRequest,
  ReadResourceResponseInit,
  RegisterResourceOutputsRequest,
  RegisterResourceRequest,
  RegisterResourceResponseInit,
} from "@purlin/protocol/messages";
import { createUrn, isProviderType, ROOT_STACK_TYPE, urnType, type Urn } from "@purlin/protocol/urn";
import { containsUnknown, downgrade, type PropertyMap } from "@purlin/protocol/values";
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
import type { Session } from "./session.js";

export function onRegisterResource(
  session: Session,
  request: RegisterResourceRequest,
): Promise<RegisterResourceResponseInit> {
  return about(session, request, async (urn) => {
    const declaration = await declare(session, urn, request);
    const { options, provider, transforms } = declaration;
    const providers = request.custom ? undefined : options.providers;
    if (request.remote) {
      session.family.recordRemote(urn, options);
      const answer = await construct(session, declaration);
      const heritage = session.family.of(answer.urn) ?? { deletedWith: "" };
      session.family.record(answer.urn as Urn, { ...heritage, transforms, providers, methodsProvider: provider });
      return { ...answer, object: forProgram(answer.object, request) };
    }

    const { state, result, unknown } = await registerResource(session.run, goalOf(session, declaration));
    const { protect, retainOnDelete, deletedWith } = options;
    session.family.record(state.urn, { transforms, protect, retainOnDelete, deletedWith, provider, providers });
    if (result !== "success" && !request.supportsResultReporting) {
      // This SDK would take the answer for a success.
      session.run.control.stop();
      throw new Halt();
    }
    const { id, outputs } = heardOf(session.run, state);
    return {
      urn: state.urn,
      id,
      object: request.custom ? forProgram(outputs, request) : {},
      result,
      unknown,
    };
  });
}

export function onReadResource(session: Session, request: ReadResourceRequest): Promise<ReadResourceResponseInit> {
  return about(session, request, async (urn) => {
    const { type, id } = request;
    requireToken(type);
    if (isProviderType(type))
      throw new UserError("A provider cannot be read with `get`.", { code: "engine/bad-request" });
    refuseUnreadableSecrets([request.name, id, request.properties]);
    const { state } = await readResource(session.run, {
      state: session.run.reporter.tracer.markResource({
        urn,
        type,
        id,
        custom: true,
        external: true,
        inputs: await session.assets.hash(downgrade(request.properties, NO_OUTPUT_VALUES)),
        outputs: {},
        parent: optionalUrn(request.parent, "parent"),
        provider: await session.packages.providerFor(type, request),
        dependencies: unlessEmpty(distinct(request.dependencies)),
        additionalSecretOutputs: unlessEmpty(request.additionalSecretOutputs),
        sourcePosition: formatSourcePosition(request.sourcePosition, session.run.options.programDir),
      }),
    });
    const { outputs } = heardOf(session.run, state);
    return { urn: state.urn, properties: forProgram(outputs, { ...request, supportsPartialValues: true }) };
  });
}

export async function onRegisterOutputs(session: Session, request: RegisterResourceOutputsRequest): Promise<void> {
  const { run } = session;
  const urn = requireUrn(request.urn, "resource");
  refuseUnreadableSecrets(request.outputs);
  const hashed = await session.assets.hash(downgrade(request.outputs, NO_OUTPUT_VALUES));
  const outputs = run.reporter.tracer.markProperties(hashed);
  run.reporter.masker.learn(outputs);
  refuseSecretOutputNames(run, urn, outputs);
  if (urnType(urn) !== ROOT_STACK_TYPE) return run.control.steps.track(() => registerOutputs(run, urn, outputs));
  explainCopiedOutputs(run, urn, hashed, outputs);
  session.stackOutputs = { urn, outputs };
}

/**
 * Any fault in a registration stops the run. Were it only handed back, a program that caught it would end well,
 * and the resource would be deleted for not having been registered.
 */
async function about<T>(
  { run }: Session,
  { parent, type, name }: RegisterResourceRequest | ReadResourceRequest,
  register: (urn: Urn) => Promise<T>,
): Promise<T> {
  const urn = createUrn(run.options.stack, run.options.project, optionalUrn(parent, "parent"), type, name);
  try {
    run.control.throwIfStopped();
    if (run.registrations.closed && !isProviderType(type)) throw lateRegistration();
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
