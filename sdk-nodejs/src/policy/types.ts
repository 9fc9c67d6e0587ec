import type { Unwrap } from "../output/types.js";
import type { ResolvedResource } from "../queryable.js";
import type { Resource } from "../resource/resource.js";
import type { PolicyConfigJSONSchema } from "./config-schema.js";

/** `advisory` warns, `mandatory` stops the resource, and `remediate` mends its inputs first and is then mandatory. */
export type EnforcementLevel = "advisory" | "mandatory" | "remediate" | "disabled";

export type Severity = "low" | "medium" | "high" | "critical";

export interface PolicyPackArgs {
  policies: Policies;
  /** For the policies that set none. `advisory` by default. */
  enforcementLevel?: EnforcementLevel;
  description?: string;
  displayName?: string;
  readme?: string;
  provider?: string;
  tags?: string[];
  repository?: string;
}

/** Settings by policy name. The name `all` sets the level of every policy. */
export type PolicyPackConfig = {
  [policy: string]: EnforcementLevel | ({ enforcementLevel?: EnforcementLevel } & { [key: string]: any });
};

export interface PolicyConfigSchema {
  properties: { [key: string]: PolicyConfigJSONSchema };
  required?: string[];
}

export interface PolicyComplianceFramework {
  name: string;
  version: string;
  reference: string;
  specification: string;
}

export interface Policy {
  /** Unique in its pack. */
  name: string;
  description: string;
  enforcementLevel?: EnforcementLevel;
  /** The settings that `getConfig` gives. They are checked before any policy runs. */
  configSchema?: PolicyConfigSchema;
  displayName?: string;
  severity?: Severity;
  framework?: PolicyComplianceFramework;
  tags?: string[];
  remediationSteps?: string;
  url?: string;
}

/** Runs on each resource's inputs, before its provider is asked to change anything. */
export interface ResourceValidationPolicy extends Policy {
  /** Runs first, and only at the level `remediate`. */
  remediateResource?: ResourceRemediation;
  validateResource?: ResourceValidation | ResourceValidation[];
}

/** Runs once on the outputs of all resources, after they are deployed and before anything is deleted. */
export interface StackValidationPolicy extends Policy {
  validateStack: StackValidation;
}

export type Policies = (ResourceValidationPolicy | StackValidationPolicy)[];

/** In a stack policy, `urn` says which resource is at fault. */
export type ReportViolation = (message: string, urn?: string) => void;

type Remediated = Promise<Record<string, any>> | Record<string, any> | Promise<void> | void | undefined;

export type ResourceValidation = (
  args: ResourceValidationArgs,
  reportViolation: ReportViolation,
) => Promise<void> | void;

/** Returns all of the new inputs, or nothing to leave them. */
export type ResourceRemediation = (args: ResourceValidationArgs) => Remediated;

export type StackValidation = (args: StackValidationArgs, reportViolation: ReportViolation) => Promise<void> | void;

export type TypedResourceValidation<TProps> = (
  props: TProps,
  args: ResourceValidationArgs,
  reportViolation: ReportViolation,
) => Promise<void> | void;

export type TypedResourceRemediation<TProps> = (props: TProps, args: ResourceValidationArgs) => Remediated;

export type TypedResourceValidationRemediation<TProps> = (
  props: TProps,
  args: ResourceValidationArgs,
  reportViolation: ReportViolation,
) => Remediated;

export interface PolicyCustomTimeouts {
  createSeconds: number;
  updateSeconds: number;
  deleteSeconds: number;
}

export interface PolicyResourceOptions {
  protect: boolean;
  ignoreChanges: string[];
  deleteBeforeReplace?: boolean;
  aliases: string[];
  customTimeouts: PolicyCustomTimeouts;
  additionalSecretOutputs: string[];
  parent?: string;
}

export interface PolicyProviderResource {
  type: string;
  props: Record<string, any>;
  urn: string;
  name: string;
}

export type AnyResourceClass<TResource extends Resource> = new (...rest: any[]) => TResource;
export type ResourceClass<TResource extends Resource, TArgs> = new (
  name: string,
  args: TArgs,
  ...rest: any[]
) => TResource;

export interface ResourceDescription {
  type: string;
  /** Secrets are in the clear. Reading a value that a preview cannot know ends the policy as not checked yet. */
  props: Record<string, any>;
  urn: string;
  name: string;
  opts: PolicyResourceOptions;
  provider?: PolicyProviderResource;
  isType<TResource extends Resource>(resourceClass: AnyResourceClass<TResource>): boolean;
}

export interface PolicyContext {
  stackTags: ReadonlyMap<string, string>;
  /** This policy's settings, with the defaults of its `configSchema`. */
  getConfig<T extends object>(): T;
  /** Ends the policy with no verdict. */
  notApplicable(reason?: string): never;
}

export interface ResourceValidationArgs extends ResourceDescription, PolicyContext {
  /** `props`, typed as the class's inputs, if the resource is of that class. */
  asType<TResource extends Resource, TArgs>(
    resourceClass: ResourceClass<TResource, TArgs>,
  ): Unwrap<NonNullable<TArgs>> | undefined;
}

export interface PolicyResource extends ResourceDescription {
  parent?: PolicyResource;
  dependencies: PolicyResource[];
  propertyDependencies: Record<string, PolicyResource[]>;
  /** `props`, typed as the class's outputs, if the resource is of that class. */
  asType<TResource extends Resource>(
    resourceClass: AnyResourceClass<TResource>,
  ): ResolvedResource<TResource> | undefined;
}

export interface StackValidationArgs extends PolicyContext {
  resources: PolicyResource[];
}
