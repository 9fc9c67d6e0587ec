// How a program tells Purlin's engine that part of it did not run, beyond Pulumi's protocol.

/** The monitor has this feature when it takes the function below. */
export const SKIPPED_APPLY_FEATURE = "purlinSkippedApply";
/**
 * An `apply` did not run because a create was left out, so resources inside it were not declared. An SDK that cannot
 * tell the cause gives `sources`, the URNs of the resources that the unknown value comes from.
 */
export const SKIPPED_APPLY_FUNCTION = "pulumi:pulumi:purlinSkippedApply";

/** The monitor of a preview has this feature when it takes the function below. */
export const POSTPONED_APPLY_FEATURE = "purlinPostponedApply";
/** An `apply` that may declare resources did not run in this preview, and will in the update. */
export const POSTPONED_APPLY_FUNCTION = "pulumi:pulumi:purlinPostponedApply";

export { mayDeclareResources } from "./may-declare.js";
