import type { Callback, RegisterResourceRequest, ResourceOptions } from "@purlin/protocol/messages";
import { isProviderType, type Urn } from "@purlin/protocol/urn";
import { downgrade, parsePropertyPath, type Accepts, type PropertyMap } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";
import type { Goal } from "../planner/goal.js";
import { mapValues, withSource } from "../providers/settings.js";
import { refuseUnreadableSecrets } from "../secrets/unreadable.js";
import { bindingsFromWire } from "../steps/hooks.js";
import { collectDependencies, distinct, embedDependencies, type PropertyDependencies } from "./dependencies.js";
import { formatSourcePosition, optionalUrn, parseTimeouts, requireToken, requireUrn, unlessEmpty } from "./fields.js";
import type { MonitorContext } from "./context.js";

export const NO_OUTPUT_VALUES: Accepts = { secrets: true, resources: true, outputs: false };

/** Present from the start, because V8 is many times slower at a copy that adds fields than at one that sets them. */
const FILLED_IN_BY_STEPS: Partial<ResourceState> = {
  id: undefined,
  idHoldsSecret: undefined,
  created: undefined,
  modified: undefined,
  initErrors: undefined,
  refreshBeforeUpdate: undefined,
  unknownFields: undefined,
};

/** A registration with what it inherits, after its transforms. */
export interface Declaration {
  readonly urn: Urn;
  readonly request: RegisterResourceRequest;
  readonly properties: PropertyMap;
  readonly options: ResourceOptions;
  readonly transforms: readonly Callback[];
  /** For a custom resource or a remote component. */
  readonly provider: string | undefined;
  readonly dependencies: readonly Urn[];
  readonly propertyDependencies: Readonly<Record<string, { readonly urns: readonly Urn[] }>>;
}

export async function declare(
  context: MonitorContext,
  urn: Urn,
  request: RegisterResourceRequest,
): Promise<Declaration> {
  const { type, custom, remote } = request;
  const { family, assets } = context;
  if (custom || remote) requireToken(type);
  if (Object.keys(request.envVarMappings).length > 0 && !isProviderType(type)) {
    throw new UserError("Only a provider can have the envVarMappings option.", { code: "engine/bad-request" });
  }
  context.run.reporter.masker.learn(request.object);
  refuseUnreadableSecrets([request.name, request.object, request.importId, request.replacementTrigger ?? null]);

  // A resource's own transforms may move values between properties, so the dependencies travel inside the values.
  const embeds = request.transforms.length > 0;
  const declared = declaredDependencies(request);
  const transforms = family.transformsFor(urn, request);
  const transformed = await context.transforms.resource(request, transforms, {
    properties: embeds ? embedDependencies(request.object, declared) : request.object,
    options: family.optionsFor(urn, request),
  });
  const properties = await assets.hash(transformed.properties);
  const propertyDependencies = collectDependencies(properties, embeds ? {} : declared);
  const embedded = embeds ? Object.values(propertyDependencies).flatMap(({ urns }) => urns) : [];
  const dependencies = distinct([...transformed.options.dependsOn, ...embedded]).map((text) =>
    requireUrn(text, "dependency"),
  );

  const inherited = custom ? undefined : family.of(request.parent)?.providers;
  const options = inherited
    ? { ...transformed.options, providers: { ...inherited, ...transformed.options.providers } }
    : transformed.options;
  const needsProvider = remote || (custom && !isProviderType(type));
  const provider = needsProvider ? await providerOf(context, request, options) : undefined;
  const replacementTrigger =
    options.replacementTrigger == null ? undefined : (await assets.hash({ value: options.replacementTrigger })).value;
  return {
    urn,
    request,
    properties,
    options: { ...options, replacementTrigger },
    transforms,
    provider,
    dependencies,
    propertyDependencies,
  };
}

function providerOf(
  context: MonitorContext,
  request: RegisterResourceRequest,
  options: ResourceOptions,
): Promise<string> {
  const { packages, family } = context;
  const { type, packageRef } = request;
  // An SDK looks for a provider by the package in the type, and so finds none for an extension.
  const isExtension = packages.extensionFields(request).extension !== undefined;
  const offered = isExtension ? { ...family.of(request.parent)?.providers, ...request.providers } : undefined;
  const provider = options.provider || packages.providerIn(offered, type, request);
  return packages.providerFor(type, { packageRef, ...options, provider });
}

/** An SDK that does not say which property depends on what has every property depend on everything. */
function declaredDependencies({
  propertyDependencies,
  dependencies,
  object,
  remote,
}: RegisterResourceRequest): PropertyDependencies {
  if (remote || Object.keys(propertyDependencies).length > 0) return propertyDependencies;
  return mapValues(object, () => ({ urns: dependencies }));
}

export function goalOf(context: MonitorContext, declaration: Declaration): Goal {
  const { urn, request, options, provider, dependencies, propertyDependencies } = declaration;
  const { ignoreChanges, replaceOnChanges, hideDiff, additionalSecretOutputs } = options;
  for (const path of [...ignoreChanges, ...replaceOnChanges, ...hideDiff]) parsePropertyPath(path);
  if (additionalSecretOutputs.includes("id")) {
    context.run.reporter.warn("engine/secret-id", "Only a Terraform resource can have a secret ID.", urn);
  }
  if (options.import && isProviderType(request.type)) {
    throw new UserError("A provider cannot have the import option.", { code: "engine/bad-request" });
  }
  const trigger = downgrade({ value: options.replacementTrigger ?? null }, NO_OUTPUT_VALUES).value;
  context.run.reporter.masker.learn(trigger ?? null);
  return {
    aliases: options.aliases,
    deleteBeforeReplace: options.deleteBeforeReplace,
    state: context.run.reporter.tracer.markResource({
      urn,
      type: request.type,
      custom: request.custom,
      inputs: inputsOf(context, declaration),
      outputs: {},
      parent: optionalUrn(request.parent, "parent"),
      provider,
      dependencies: unlessEmpty(dependencies),
      propertyDependencies: mapValues(propertyDependencies, ({ urns }) => urns),
      protect: options.protect,
      retainOnDelete: options.retainOnDelete,
      deletedWith: optionalUrn(options.deletedWith, "deletedWith option"),
      replaceWith: unlessEmpty(options.replaceWith.map((text) => requireUrn(text, "replaceWith option"))),
      replacementTrigger: trigger ?? undefined,
      ignoreChanges: unlessEmpty(ignoreChanges),
      replaceOnChanges: unlessEmpty(replaceOnChanges),
      hideDiff: unlessEmpty(hideDiff),
      additionalSecretOutputs: unlessEmpty(additionalSecretOutputs),
      customTimeouts: parseTimeouts(options.customTimeouts),
      importID: options.import || undefined,
      resourceHooks: bindingsFromWire(options.hooks),
      sourcePosition: formatSourcePosition(request.sourcePosition, context.run.options.programDir),
      ...FILLED_IN_BY_STEPS,
      ...(request.custom && provider && context.packages.extensionFields(request)),
    }),
  };
}

function inputsOf({ packages }: MonitorContext, { request, properties, options }: Declaration): PropertyMap {
  const inputs = downgrade(properties, NO_OUTPUT_VALUES);
  if (!isProviderType(request.type)) return inputs;
  const source = packages.sourceFor(request.type, { ...options, packageRef: request.packageRef });
  return withSource(inputs, { ...source, envVarMappings: request.envVarMappings });
}
