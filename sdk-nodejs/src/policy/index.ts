// What `purlin/policy` exports.
export { checkPolicies, type CheckedResource, type PolicyCheck } from "./check.js";
export * from "./of-type.js";
export { PolicyPack } from "./pack.js";
export { Secret, unknownCheckingProxy, UnknownValueError } from "./props.js";
export type {
  EnforcementLevel,
  Policies,
  Policy,
  PolicyComplianceFramework,
  PolicyConfigSchema,
  PolicyCustomTimeouts,
  PolicyPackArgs,
  PolicyPackConfig,
  PolicyProviderResource,
  PolicyResource,
  PolicyResourceOptions,
  ReportViolation,
  ResourceRemediation,
  ResourceValidation,
  ResourceValidationArgs,
  ResourceValidationPolicy,
  Severity,
  StackValidation,
  StackValidationArgs,
  StackValidationPolicy,
  TypedResourceRemediation,
  TypedResourceValidation,
  TypedResourceValidationRemediation,
} from "./types.js";
