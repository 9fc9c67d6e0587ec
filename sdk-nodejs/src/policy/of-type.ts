// Policies that apply to one class of resource, and get its properties typed.
import type { Unwrap } from "../output/types.js";
import type { ResolvedResource } from "../queryable.js";
import type { Resource } from "../resource/resource.js";
import type * as types from "./types.js";

export function validateResourceOfType<TResource extends Resource, TArgs>(
  resourceClass: types.ResourceClass<TResource, TArgs>,
  validate: types.TypedResourceValidation<Unwrap<NonNullable<TArgs>>>,
): types.ResourceValidation {
  return (args, report) => (args.isType(resourceClass) ? validate(args.props as never, args, report) : undefined);
}

export function remediateResourceOfType<TResource extends Resource, TArgs>(
  resourceClass: types.ResourceClass<TResource, TArgs>,
  remediate: types.TypedResourceRemediation<Unwrap<NonNullable<TArgs>>>,
): types.ResourceRemediation {
  return (args) => (args.isType(resourceClass) ? remediate(args.props as never, args) : undefined);
}

/** One function for both: what it returns counts when remediating, and what it reports when validating. */
export function validateRemediateResourceOfType<TResource extends Resource, TArgs>(
  resourceClass: types.ResourceClass<TResource, TArgs>,
  validateRemediate: types.TypedResourceValidationRemediation<Unwrap<NonNullable<TArgs>>>,
): { validateResource: types.ResourceValidation; remediateResource: types.ResourceRemediation } {
  return {
    validateResource: validateResourceOfType(resourceClass, async (props, args, report) => {
      await validateRemediate(props, args, report);
    }),
    remediateResource: remediateResourceOfType(resourceClass, (props, args) =>
      validateRemediate(props, args, () => {}),
    ),
  };
}

/** `validate` is not called for a stack with no such resource. */
export function validateStackResourcesOfType<TResource extends Resource>(
  resourceClass: types.AnyResourceClass<TResource>,
  validate: (
    resources: ResolvedResource<TResource>[],
    args: types.StackValidationArgs,
    reportViolation: types.ReportViolation,
  ) => Promise<void> | void,
): types.StackValidation {
  return (args, report) => {
    const resources = args.resources.filter((resource) => resource.isType(resourceClass));
    const typed = resources.map(({ props }) => props) as never;
    return resources.length > 0 ? validate(typed, { ...args, resources }, report) : undefined;
  };
}
