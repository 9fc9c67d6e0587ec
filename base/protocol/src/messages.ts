// Generated from the .proto files by `npm run generate`. Do not edit.
import * as wire from "./wire/index.js";

export const EnforcementLevel = ["advisory", "mandatory", "disabled", "remediate"] as const;
export type EnforcementLevel = (typeof EnforcementLevel)[number];

export const PolicySeverity = ["unspecified", "low", "medium", "high", "critical"] as const;
export type PolicySeverity = (typeof PolicySeverity)[number];

export const PolicyType = ["unknown", "resource", "stack"] as const;
export type PolicyType = (typeof PolicyType)[number];

export const LogSeverity = ["debug", "info", "warning", "error"] as const;
export type LogSeverity = (typeof LogSeverity)[number];

export const MonitorFeature = [
  "secrets",
  "resourceReferences",
  "outputValues",
  "aliasSpecs",
  "replacementTrigger",
  "deletedWith",
  "replaceWith",
  "transforms",
  "invokeTransforms",
  "parameterization",
  "resourceHooks",
  "errorHooks",
  "sendsOptionsToHooks",
  "byteString",
  "invokeDependsOn",
  "invokeParent",
  "stateMigrations",
  "invokeOutputValues",
  "callOutputValues",
  "registerResourceOutputValues",
] as const;
export type MonitorFeature = (typeof MonitorFeature)[number];

export const RegisterResult = ["success", "fail", "skip"] as const;
export type RegisterResult = (typeof RegisterResult)[number];

export const AutonamingMode = ["propose", "enforce", "disable"] as const;
export type AutonamingMode = (typeof AutonamingMode)[number];

export const DiffChanges = ["unknown", "none", "some"] as const;
export type DiffChanges = (typeof DiffChanges)[number];

export const DiffKind = ["add", "addReplace", "delete", "deleteReplace", "update", "updateReplace"] as const;
export type DiffKind = (typeof DiffKind)[number];

export const ViewStatus = ["ok", "partialFailure", "unknown"] as const;
export type ViewStatus = (typeof ViewStatus)[number];

export const ViewOp = [
  "unspecified",
  "same",
  "create",
  "update",
  "delete",
  "replace",
  "createReplacement",
  "deleteReplaced",
  "read",
  "readReplacement",
  "refresh",
  "readDiscard",
  "discardReplaced",
  "removePendingReplace",
  "import",
  "importReplacement",
] as const;
export type ViewOp = (typeof ViewOp)[number];

export interface UrnList {
  readonly urns: readonly string[];
}
export interface UrnListInit {
  readonly urns?: readonly string[];
}
export const UrnList: wire.MessageType<UrnList, UrnListInit> = wire.message("pulumirpc.UrnList", [
  [1, "urns", "string", "list"],
]);

export interface PluginInfo {
  readonly version: string;
}
export interface PluginInfoInit {
  readonly version?: string;
}
export const PluginInfo: wire.MessageType<PluginInfo, PluginInfoInit> = wire.message("pulumirpc.PluginInfo", [
  [1, "version", "string"],
]);

export interface PluginAttach {
  readonly address: string;
}
export interface PluginAttachInit {
  readonly address?: string;
}
export const PluginAttach: wire.MessageType<PluginAttach, PluginAttachInit> = wire.message("pulumirpc.PluginAttach", [
  [1, "address", "string"],
]);

export interface CheckFailure {
  readonly property: string;
  readonly reason: string;
}
export interface CheckFailureInit {
  readonly property?: string;
  readonly reason?: string;
}
export const CheckFailure: wire.MessageType<CheckFailure, CheckFailureInit> = wire.message("pulumirpc.CheckFailure", [
  [1, "property", "string"],
  [2, "reason", "string"],
]);

export interface CustomTimeouts {
  readonly create: string;
  readonly update: string;
  readonly delete: string;
  readonly read: string;
}
export interface CustomTimeoutsInit {
  readonly create?: string;
  readonly update?: string;
  readonly delete?: string;
  readonly read?: string;
}
export const CustomTimeouts: wire.MessageType<CustomTimeouts, CustomTimeoutsInit> = wire.message(
  "pulumirpc.CustomTimeouts",
  [
    [1, "create", "string"],
    [2, "update", "string"],
    [3, "delete", "string"],
    [4, "read", "string"],
  ],
);

export interface HookBindings {
  readonly beforeCreate: readonly string[];
  readonly afterCreate: readonly string[];
  readonly beforeUpdate: readonly string[];
  readonly afterUpdate: readonly string[];
  readonly beforeDelete: readonly string[];
  readonly afterDelete: readonly string[];
  readonly onError: readonly string[];
}
export interface HookBindingsInit {
  readonly beforeCreate?: readonly string[];
  readonly afterCreate?: readonly string[];
  readonly beforeUpdate?: readonly string[];
  readonly afterUpdate?: readonly string[];
  readonly beforeDelete?: readonly string[];
  readonly afterDelete?: readonly string[];
  readonly onError?: readonly string[];
}
export const HookBindings: wire.MessageType<HookBindings, HookBindingsInit> = wire.message("pulumirpc.HookBindings", [
  [1, "beforeCreate", "string", "list"],
  [2, "afterCreate", "string", "list"],
  [3, "beforeUpdate", "string", "list"],
  [4, "afterUpdate", "string", "list"],
  [5, "beforeDelete", "string", "list"],
  [6, "afterDelete", "string", "list"],
  [7, "onError", "string", "list"],
]);

export interface Alias {
  readonly urn?: string;
  readonly spec?: AliasSpec;
}
export interface AliasInit {
  readonly urn?: string;
  readonly spec?: AliasSpecInit;
}
export const Alias: wire.MessageType<Alias, AliasInit> = wire.message("pulumirpc.Alias", [
  [1, "urn", "string", "optional"],
  [2, "spec", () => AliasSpec, "optional"],
]);

export interface AliasSpec {
  readonly name: string;
  readonly type: string;
  readonly stack: string;
  readonly project: string;
  readonly parentUrn?: string;
  readonly noParent?: boolean;
}
export interface AliasSpecInit {
  readonly name?: string;
  readonly type?: string;
  readonly stack?: string;
  readonly project?: string;
  readonly parentUrn?: string;
  readonly noParent?: boolean;
}
export const AliasSpec: wire.MessageType<AliasSpec, AliasSpecInit> = wire.message("pulumirpc.AliasSpec", [
  [1, "name", "string"],
  [2, "type", "string"],
  [3, "stack", "string"],
  [4, "project", "string"],
  [5, "parentUrn", "string", "optional"],
  [6, "noParent", "bool", "optional"],
]);

export interface Parameterization {
  readonly name: string;
  readonly version: string;
  readonly value: Uint8Array;
}
export interface ParameterizationInit {
  readonly name?: string;
  readonly version?: string;
  readonly value?: Uint8Array;
}
export const Parameterization: wire.MessageType<Parameterization, ParameterizationInit> = wire.message(
  "pulumirpc.Parameterization",
  [
    [1, "name", "string"],
    [2, "version", "string"],
    [3, "value", "bytes"],
  ],
);

export interface SourcePosition {
  readonly uri: string;
  readonly line: number;
  readonly column: number;
}
export interface SourcePositionInit {
  readonly uri?: string;
  readonly line?: number;
  readonly column?: number;
}
export const SourcePosition: wire.MessageType<SourcePosition, SourcePositionInit> = wire.message(
  "pulumirpc.SourcePosition",
  [
    [1, "uri", "string"],
    [2, "line", "int32"],
    [3, "column", "int32"],
  ],
);

export interface CallResponse {
  readonly return: wire.PropertyMap;
  readonly returnDependencies: Readonly<Record<string, UrnList>>;
  readonly failures: readonly CheckFailure[];
}
export interface CallResponseInit {
  readonly return?: wire.PropertyMap;
  readonly returnDependencies?: Readonly<Record<string, UrnListInit>>;
  readonly failures?: readonly CheckFailureInit[];
}
export const CallResponse: wire.MessageType<CallResponse, CallResponseInit> = wire.message("pulumirpc.CallResponse", [
  [1, "return", "struct"],
  [2, "returnDependencies", () => UrnList, "map"],
  [3, "failures", () => CheckFailure, "list"],
]);

export interface RpcStatus {
  readonly code: number;
  readonly message: string;
  readonly details: readonly ErrorDetail[];
}
export interface RpcStatusInit {
  readonly code?: number;
  readonly message?: string;
  readonly details?: readonly ErrorDetailInit[];
}
export const RpcStatus: wire.MessageType<RpcStatus, RpcStatusInit> = wire.message("pulumirpc.RpcStatus", [
  [1, "code", "int32"],
  [2, "message", "string"],
  [3, "details", () => ErrorDetail, "list"],
]);

export interface ErrorDetail {
  readonly typeUrl: string;
  readonly value: Uint8Array;
}
export interface ErrorDetailInit {
  readonly typeUrl?: string;
  readonly value?: Uint8Array;
}
export const ErrorDetail: wire.MessageType<ErrorDetail, ErrorDetailInit> = wire.message("pulumirpc.ErrorDetail", [
  [1, "typeUrl", "string"],
  [2, "value", "bytes"],
]);

export interface ErrorCause {
  readonly message: string;
  readonly stackTrace: string;
}
export interface ErrorCauseInit {
  readonly message?: string;
  readonly stackTrace?: string;
}
export const ErrorCause: wire.MessageType<ErrorCause, ErrorCauseInit> = wire.message("pulumirpc.ErrorCause", [
  [1, "message", "string"],
  [2, "stackTrace", "string"],
]);

export interface ErrorResourceInitFailed {
  readonly id: string;
  readonly properties: wire.PropertyMap;
  readonly reasons: readonly string[];
  readonly inputs?: wire.PropertyMap;
  readonly refreshBeforeUpdate: boolean;
}
export interface ErrorResourceInitFailedInit {
  readonly id?: string;
  readonly properties?: wire.PropertyMap;
  readonly reasons?: readonly string[];
  readonly inputs?: wire.PropertyMap;
  readonly refreshBeforeUpdate?: boolean;
}
export const ErrorResourceInitFailed: wire.MessageType<ErrorResourceInitFailed, ErrorResourceInitFailedInit> =
  wire.message("pulumirpc.ErrorResourceInitFailed", [
    [1, "id", "string"],
    [2, "properties", "struct"],
    [3, "reasons", "string", "list"],
    [4, "inputs", "struct", "optional"],
    [5, "refreshBeforeUpdate", "bool"],
  ]);

export interface ConfigureErrorMissingKeys {
  readonly missingKeys: readonly MissingKey[];
}
export interface ConfigureErrorMissingKeysInit {
  readonly missingKeys?: readonly MissingKeyInit[];
}
export const ConfigureErrorMissingKeys: wire.MessageType<ConfigureErrorMissingKeys, ConfigureErrorMissingKeysInit> =
  wire.message("pulumirpc.ConfigureErrorMissingKeys", [[1, "missingKeys", () => MissingKey, "list"]]);

export interface MissingKey {
  readonly name: string;
  readonly description: string;
}
export interface MissingKeyInit {
  readonly name?: string;
  readonly description?: string;
}
export const MissingKey: wire.MessageType<MissingKey, MissingKeyInit> = wire.message("pulumirpc.MissingKey", [
  [1, "name", "string"],
  [2, "description", "string"],
]);

export interface InputPropertiesError {
  readonly errors: readonly PropertyError[];
}
export interface InputPropertiesErrorInit {
  readonly errors?: readonly PropertyErrorInit[];
}
export const InputPropertiesError: wire.MessageType<InputPropertiesError, InputPropertiesErrorInit> = wire.message(
  "pulumirpc.InputPropertiesError",
  [[1, "errors", () => PropertyError, "list"]],
);

export interface PropertyError {
  readonly propertyPath: string;
  readonly reason: string;
}
export interface PropertyErrorInit {
  readonly propertyPath?: string;
  readonly reason?: string;
}
export const PropertyError: wire.MessageType<PropertyError, PropertyErrorInit> = wire.message(
  "pulumirpc.PropertyError",
  [
    [1, "propertyPath", "string"],
    [2, "reason", "string"],
  ],
);

export interface AnalyzerHandshakeRequest {
  readonly engineAddress: string;
  readonly rootDirectory?: string;
  readonly programDirectory?: string;
}
export interface AnalyzerHandshakeRequestInit {
  readonly engineAddress?: string;
  readonly rootDirectory?: string;
  readonly programDirectory?: string;
}
export const AnalyzerHandshakeRequest: wire.MessageType<AnalyzerHandshakeRequest, AnalyzerHandshakeRequestInit> =
  wire.message("pulumirpc.AnalyzerHandshakeRequest", [
    [1, "engineAddress", "string"],
    [2, "rootDirectory", "string", "optional"],
    [3, "programDirectory", "string", "optional"],
  ]);

export interface AnalyzerStackConfigureRequest {
  readonly stack: string;
  readonly project: string;
  readonly organization: string;
  readonly dryRun: boolean;
  readonly configSecretKeys: readonly string[];
  readonly config: Readonly<Record<string, string>>;
  readonly tags: Readonly<Record<string, string>>;
}
export interface AnalyzerStackConfigureRequestInit {
  readonly stack?: string;
  readonly project?: string;
  readonly organization?: string;
  readonly dryRun?: boolean;
  readonly configSecretKeys?: readonly string[];
  readonly config?: Readonly<Record<string, string>>;
  readonly tags?: Readonly<Record<string, string>>;
}
export const AnalyzerStackConfigureRequest: wire.MessageType<
  AnalyzerStackConfigureRequest,
  AnalyzerStackConfigureRequestInit
> = wire.message("pulumirpc.AnalyzerStackConfigureRequest", [
  [1, "stack", "string"],
  [2, "project", "string"],
  [3, "organization", "string"],
  [4, "dryRun", "bool"],
  [6, "configSecretKeys", "string", "list"],
  [7, "config", "string", "map"],
  [8, "tags", "string", "map"],
]);

export interface ConfigureAnalyzerRequest {
  readonly policyConfig: Readonly<Record<string, PolicyConfig>>;
}
export interface ConfigureAnalyzerRequestInit {
  readonly policyConfig?: Readonly<Record<string, PolicyConfigInit>>;
}
export const ConfigureAnalyzerRequest: wire.MessageType<ConfigureAnalyzerRequest, ConfigureAnalyzerRequestInit> =
  wire.message("pulumirpc.ConfigureAnalyzerRequest", [[1, "policyConfig", () => PolicyConfig, "map"]]);

export interface PolicyConfig {
  readonly enforcementLevel: EnforcementLevel;
  readonly properties: wire.PropertyMap;
}
export interface PolicyConfigInit {
  readonly enforcementLevel?: EnforcementLevel;
  readonly properties?: wire.PropertyMap;
}
export const PolicyConfig: wire.MessageType<PolicyConfig, PolicyConfigInit> = wire.message("pulumirpc.PolicyConfig", [
  [1, "enforcementLevel", EnforcementLevel],
  [2, "properties", "struct"],
]);

export interface AnalyzeRequest {
  readonly type: string;
  readonly properties: wire.PropertyMap;
  readonly urn: string;
  readonly name: string;
  readonly options?: AnalyzerResourceOptions;
  readonly provider?: AnalyzerProviderResource;
}
export interface AnalyzeRequestInit {
  readonly type?: string;
  readonly properties?: wire.PropertyMap;
  readonly urn?: string;
  readonly name?: string;
  readonly options?: AnalyzerResourceOptionsInit;
  readonly provider?: AnalyzerProviderResourceInit;
}
export const AnalyzeRequest: wire.MessageType<AnalyzeRequest, AnalyzeRequestInit> = wire.message(
  "pulumirpc.AnalyzeRequest",
  [
    [1, "type", "string"],
    [2, "properties", "struct"],
    [3, "urn", "string"],
    [4, "name", "string"],
    [5, "options", () => AnalyzerResourceOptions, "optional"],
    [6, "provider", () => AnalyzerProviderResource, "optional"],
  ],
);

export interface AnalyzeStackRequest {
  readonly resources: readonly AnalyzerResource[];
}
export interface AnalyzeStackRequestInit {
  readonly resources?: readonly AnalyzerResourceInit[];
}
export const AnalyzeStackRequest: wire.MessageType<AnalyzeStackRequest, AnalyzeStackRequestInit> = wire.message(
  "pulumirpc.AnalyzeStackRequest",
  [[1, "resources", () => AnalyzerResource, "list"]],
);

export interface AnalyzerResource {
  readonly type: string;
  readonly properties: wire.PropertyMap;
  readonly urn: string;
  readonly name: string;
  readonly options?: AnalyzerResourceOptions;
  readonly provider?: AnalyzerProviderResource;
  readonly parent: string;
  readonly dependencies: readonly string[];
  readonly propertyDependencies: Readonly<Record<string, UrnList>>;
}
export interface AnalyzerResourceInit {
  readonly type?: string;
  readonly properties?: wire.PropertyMap;
  readonly urn?: string;
  readonly name?: string;
  readonly options?: AnalyzerResourceOptionsInit;
  readonly provider?: AnalyzerProviderResourceInit;
  readonly parent?: string;
  readonly dependencies?: readonly string[];
  readonly propertyDependencies?: Readonly<Record<string, UrnListInit>>;
}
export const AnalyzerResource: wire.MessageType<AnalyzerResource, AnalyzerResourceInit> = wire.message(
  "pulumirpc.AnalyzerResource",
  [
    [1, "type", "string"],
    [2, "properties", "struct"],
    [3, "urn", "string"],
    [4, "name", "string"],
    [5, "options", () => AnalyzerResourceOptions, "optional"],
    [6, "provider", () => AnalyzerProviderResource, "optional"],
    [7, "parent", "string"],
    [8, "dependencies", "string", "list"],
    [9, "propertyDependencies", () => UrnList, "map"],
  ],
);

export interface AnalyzerResourceOptions {
  readonly protect: boolean;
  readonly ignoreChanges: readonly string[];
  readonly deleteBeforeReplace: boolean;
  readonly deleteBeforeReplaceDefined: boolean;
  readonly additionalSecretOutputs: readonly string[];
  readonly aliases: readonly string[];
  readonly customTimeouts?: AnalyzerTimeouts;
  readonly parent: string;
}
export interface AnalyzerResourceOptionsInit {
  readonly protect?: boolean;
  readonly ignoreChanges?: readonly string[];
  readonly deleteBeforeReplace?: boolean;
  readonly deleteBeforeReplaceDefined?: boolean;
  readonly additionalSecretOutputs?: readonly string[];
  readonly aliases?: readonly string[];
  readonly customTimeouts?: AnalyzerTimeoutsInit;
  readonly parent?: string;
}
export const AnalyzerResourceOptions: wire.MessageType<AnalyzerResourceOptions, AnalyzerResourceOptionsInit> =
  wire.message("pulumirpc.AnalyzerResourceOptions", [
    [1, "protect", "bool"],
    [2, "ignoreChanges", "string", "list"],
    [3, "deleteBeforeReplace", "bool"],
    [4, "deleteBeforeReplaceDefined", "bool"],
    [5, "additionalSecretOutputs", "string", "list"],
    [6, "aliases", "string", "list"],
    [7, "customTimeouts", () => AnalyzerTimeouts, "optional"],
    [8, "parent", "string"],
  ]);

export interface AnalyzerTimeouts {
  readonly create: number;
  readonly update: number;
  readonly delete: number;
  readonly read: number;
}
export interface AnalyzerTimeoutsInit {
  readonly create?: number;
  readonly update?: number;
  readonly delete?: number;
  readonly read?: number;
}
export const AnalyzerTimeouts: wire.MessageType<AnalyzerTimeouts, AnalyzerTimeoutsInit> = wire.message(
  "pulumirpc.AnalyzerTimeouts",
  [
    [1, "create", "double"],
    [2, "update", "double"],
    [3, "delete", "double"],
    [4, "read", "double"],
  ],
);

export interface AnalyzerProviderResource {
  readonly type: string;
  readonly properties: wire.PropertyMap;
  readonly urn: string;
  readonly name: string;
}
export interface AnalyzerProviderResourceInit {
  readonly type?: string;
  readonly properties?: wire.PropertyMap;
  readonly urn?: string;
  readonly name?: string;
}
export const AnalyzerProviderResource: wire.MessageType<AnalyzerProviderResource, AnalyzerProviderResourceInit> =
  wire.message("pulumirpc.AnalyzerProviderResource", [
    [1, "type", "string"],
    [2, "properties", "struct"],
    [3, "urn", "string"],
    [4, "name", "string"],
  ]);

export interface AnalyzeResponse {
  readonly diagnostics: readonly AnalyzeDiagnostic[];
  readonly notApplicable: readonly PolicyNotApplicable[];
}
export interface AnalyzeResponseInit {
  readonly diagnostics?: readonly AnalyzeDiagnosticInit[];
  readonly notApplicable?: readonly PolicyNotApplicableInit[];
}
export const AnalyzeResponse: wire.MessageType<AnalyzeResponse, AnalyzeResponseInit> = wire.message(
  "pulumirpc.AnalyzeResponse",
  [
    [2, "diagnostics", () => AnalyzeDiagnostic, "list"],
    [3, "notApplicable", () => PolicyNotApplicable, "list"],
  ],
);

export interface AnalyzeDiagnostic {
  readonly policyName: string;
  readonly policyPackName: string;
  readonly policyPackVersion: string;
  readonly description: string;
  readonly message: string;
  readonly enforcementLevel: EnforcementLevel;
  readonly urn: string;
  readonly severity: PolicySeverity;
}
export interface AnalyzeDiagnosticInit {
  readonly policyName?: string;
  readonly policyPackName?: string;
  readonly policyPackVersion?: string;
  readonly description?: string;
  readonly message?: string;
  readonly enforcementLevel?: EnforcementLevel;
  readonly urn?: string;
  readonly severity?: PolicySeverity;
}
export const AnalyzeDiagnostic: wire.MessageType<AnalyzeDiagnostic, AnalyzeDiagnosticInit> = wire.message(
  "pulumirpc.AnalyzeDiagnostic",
  [
    [1, "policyName", "string"],
    [2, "policyPackName", "string"],
    [3, "policyPackVersion", "string"],
    [4, "description", "string"],
    [5, "message", "string"],
    [7, "enforcementLevel", EnforcementLevel],
    [8, "urn", "string"],
    [9, "severity", PolicySeverity],
  ],
);

export interface PolicyNotApplicable {
  readonly policyName: string;
  readonly reason: string;
}
export interface PolicyNotApplicableInit {
  readonly policyName?: string;
  readonly reason?: string;
}
export const PolicyNotApplicable: wire.MessageType<PolicyNotApplicable, PolicyNotApplicableInit> = wire.message(
  "pulumirpc.PolicyNotApplicable",
  [
    [1, "policyName", "string"],
    [2, "reason", "string"],
  ],
);

export interface RemediateResponse {
  readonly remediations: readonly Remediation[];
  readonly notApplicable: readonly PolicyNotApplicable[];
}
export interface RemediateResponseInit {
  readonly remediations?: readonly RemediationInit[];
  readonly notApplicable?: readonly PolicyNotApplicableInit[];
}
export const RemediateResponse: wire.MessageType<RemediateResponse, RemediateResponseInit> = wire.message(
  "pulumirpc.RemediateResponse",
  [
    [1, "remediations", () => Remediation, "list"],
    [2, "notApplicable", () => PolicyNotApplicable, "list"],
  ],
);

export interface Remediation {
  readonly policyName: string;
  readonly policyPackName: string;
  readonly policyPackVersion: string;
  readonly description: string;
  readonly properties?: wire.PropertyMap;
  readonly diagnostic: string;
}
export interface RemediationInit {
  readonly policyName?: string;
  readonly policyPackName?: string;
  readonly policyPackVersion?: string;
  readonly description?: string;
  readonly properties?: wire.PropertyMap;
  readonly diagnostic?: string;
}
export const Remediation: wire.MessageType<Remediation, RemediationInit> = wire.message("pulumirpc.Remediation", [
  [1, "policyName", "string"],
  [2, "policyPackName", "string"],
  [3, "policyPackVersion", "string"],
  [4, "description", "string"],
  [5, "properties", "struct", "optional"],
  [6, "diagnostic", "string"],
]);

export interface AnalyzerInfo {
  readonly name: string;
  readonly displayName: string;
  readonly policies: readonly PolicyInfo[];
  readonly version: string;
  readonly supportsConfig: boolean;
  readonly initialConfig: Readonly<Record<string, PolicyConfig>>;
  readonly description: string;
  readonly readme: string;
  readonly provider: string;
  readonly tags: readonly string[];
  readonly repository: string;
}
export interface AnalyzerInfoInit {
  readonly name?: string;
  readonly displayName?: string;
  readonly policies?: readonly PolicyInfoInit[];
  readonly version?: string;
  readonly supportsConfig?: boolean;
  readonly initialConfig?: Readonly<Record<string, PolicyConfigInit>>;
  readonly description?: string;
  readonly readme?: string;
  readonly provider?: string;
  readonly tags?: readonly string[];
  readonly repository?: string;
}
export const AnalyzerInfo: wire.MessageType<AnalyzerInfo, AnalyzerInfoInit> = wire.message("pulumirpc.AnalyzerInfo", [
  [1, "name", "string"],
  [2, "displayName", "string"],
  [3, "policies", () => PolicyInfo, "list"],
  [4, "version", "string"],
  [5, "supportsConfig", "bool"],
  [6, "initialConfig", () => PolicyConfig, "map"],
  [7, "description", "string"],
  [8, "readme", "string"],
  [9, "provider", "string"],
  [10, "tags", "string", "list"],
  [11, "repository", "string"],
]);

export interface PolicyInfo {
  readonly name: string;
  readonly displayName: string;
  readonly description: string;
  readonly message: string;
  readonly enforcementLevel: EnforcementLevel;
  readonly configSchema?: PolicyConfigSchema;
  readonly policyType: PolicyType;
  readonly severity: PolicySeverity;
  readonly framework?: PolicyComplianceFramework;
  readonly tags: readonly string[];
  readonly remediationSteps: string;
  readonly url: string;
}
export interface PolicyInfoInit {
  readonly name?: string;
  readonly displayName?: string;
  readonly description?: string;
  readonly message?: string;
  readonly enforcementLevel?: EnforcementLevel;
  readonly configSchema?: PolicyConfigSchemaInit;
  readonly policyType?: PolicyType;
  readonly severity?: PolicySeverity;
  readonly framework?: PolicyComplianceFrameworkInit;
  readonly tags?: readonly string[];
  readonly remediationSteps?: string;
  readonly url?: string;
}
export const PolicyInfo: wire.MessageType<PolicyInfo, PolicyInfoInit> = wire.message("pulumirpc.PolicyInfo", [
  [1, "name", "string"],
  [2, "displayName", "string"],
  [3, "description", "string"],
  [4, "message", "string"],
  [5, "enforcementLevel", EnforcementLevel],
  [6, "configSchema", () => PolicyConfigSchema, "optional"],
  [7, "policyType", PolicyType],
  [8, "severity", PolicySeverity],
  [9, "framework", () => PolicyComplianceFramework, "optional"],
  [10, "tags", "string", "list"],
  [11, "remediationSteps", "string"],
  [12, "url", "string"],
]);

export interface PolicyConfigSchema {
  readonly properties: wire.PropertyMap;
  readonly required: readonly string[];
}
export interface PolicyConfigSchemaInit {
  readonly properties?: wire.PropertyMap;
  readonly required?: readonly string[];
}
export const PolicyConfigSchema: wire.MessageType<PolicyConfigSchema, PolicyConfigSchemaInit> = wire.message(
  "pulumirpc.PolicyConfigSchema",
  [
    [1, "properties", "struct"],
    [2, "required", "string", "list"],
  ],
);

export interface PolicyComplianceFramework {
  readonly name: string;
  readonly version: string;
  readonly reference: string;
  readonly specification: string;
}
export interface PolicyComplianceFrameworkInit {
  readonly name?: string;
  readonly version?: string;
  readonly reference?: string;
  readonly specification?: string;
}
export const PolicyComplianceFramework: wire.MessageType<PolicyComplianceFramework, PolicyComplianceFrameworkInit> =
  wire.message("pulumirpc.PolicyComplianceFramework", [
    [1, "name", "string"],
    [2, "version", "string"],
    [3, "reference", "string"],
    [4, "specification", "string"],
  ]);

export interface LogRequest {
  readonly severity: LogSeverity;
  readonly message: string;
  readonly urn: string;
  readonly streamId: number;
  readonly ephemeral: boolean;
}
export interface LogRequestInit {
  readonly severity?: LogSeverity;
  readonly message?: string;
  readonly urn?: string;
  readonly streamId?: number;
  readonly ephemeral?: boolean;
}
export const LogRequest: wire.MessageType<LogRequest, LogRequestInit> = wire.message("pulumirpc.LogRequest", [
  [1, "severity", LogSeverity],
  [2, "message", "string"],
  [3, "urn", "string"],
  [4, "streamId", "int32"],
  [5, "ephemeral", "bool"],
]);

export interface RootResource {
  readonly urn: string;
}
export interface RootResourceInit {
  readonly urn?: string;
}
export const RootResource: wire.MessageType<RootResource, RootResourceInit> = wire.message("pulumirpc.RootResource", [
  [1, "urn", "string"],
]);

export interface RequirePulumiVersionRequest {
  readonly pulumiVersionRange: string;
}
export interface RequirePulumiVersionRequestInit {
  readonly pulumiVersionRange?: string;
}
export const RequirePulumiVersionRequest: wire.MessageType<
  RequirePulumiVersionRequest,
  RequirePulumiVersionRequestInit
> = wire.message("pulumirpc.RequirePulumiVersionRequest", [[1, "pulumiVersionRange", "string"]]);

export interface EventRequest {
  readonly event: string;
}
export interface EventRequestInit {
  readonly event?: string;
}
export const EventRequest: wire.MessageType<EventRequest, EventRequestInit> = wire.message("pulumirpc.EventRequest", [
  [1, "event", "string"],
]);

export interface LanguageHandshakeRequest {
  readonly engineAddress: string;
  readonly rootDirectory?: string;
  readonly programDirectory?: string;
}
export interface LanguageHandshakeRequestInit {
  readonly engineAddress?: string;
  readonly rootDirectory?: string;
  readonly programDirectory?: string;
}
export const LanguageHandshakeRequest: wire.MessageType<LanguageHandshakeRequest, LanguageHandshakeRequestInit> =
  wire.message("pulumirpc.LanguageHandshakeRequest", [
    [1, "engineAddress", "string"],
    [2, "rootDirectory", "string", "optional"],
    [3, "programDirectory", "string", "optional"],
  ]);

export interface ProgramInfo {
  readonly rootDirectory: string;
  readonly programDirectory: string;
  readonly entryPoint: string;
  readonly options: wire.PropertyMap;
}
export interface ProgramInfoInit {
  readonly rootDirectory?: string;
  readonly programDirectory?: string;
  readonly entryPoint?: string;
  readonly options?: wire.PropertyMap;
}
export const ProgramInfo: wire.MessageType<ProgramInfo, ProgramInfoInit> = wire.message("pulumirpc.ProgramInfo", [
  [1, "rootDirectory", "string"],
  [2, "programDirectory", "string"],
  [3, "entryPoint", "string"],
  [4, "options", "struct"],
]);

export interface GetRequiredPluginsRequest {
  readonly project: string;
  readonly pwd: string;
  readonly program: string;
  readonly info?: ProgramInfo;
}
export interface GetRequiredPluginsRequestInit {
  readonly project?: string;
  readonly pwd?: string;
  readonly program?: string;
  readonly info?: ProgramInfoInit;
}
export const GetRequiredPluginsRequest: wire.MessageType<GetRequiredPluginsRequest, GetRequiredPluginsRequestInit> =
  wire.message("pulumirpc.GetRequiredPluginsRequest", [
    [1, "project", "string"],
    [2, "pwd", "string"],
    [3, "program", "string"],
    [4, "info", () => ProgramInfo, "optional"],
  ]);

export interface GetRequiredPluginsResponse {
  readonly plugins: readonly PackageDependency[];
}
export interface GetRequiredPluginsResponseInit {
  readonly plugins?: readonly PackageDependencyInit[];
}
export const GetRequiredPluginsResponse: wire.MessageType<GetRequiredPluginsResponse, GetRequiredPluginsResponseInit> =
  wire.message("pulumirpc.GetRequiredPluginsResponse", [[1, "plugins", () => PackageDependency, "list"]]);

export interface GetRequiredPackagesRequest {
  readonly info?: ProgramInfo;
}
export interface GetRequiredPackagesRequestInit {
  readonly info?: ProgramInfoInit;
}
export const GetRequiredPackagesRequest: wire.MessageType<GetRequiredPackagesRequest, GetRequiredPackagesRequestInit> =
  wire.message("pulumirpc.GetRequiredPackagesRequest", [[1, "info", () => ProgramInfo, "optional"]]);

export interface GetRequiredPackagesResponse {
  readonly packages: readonly PackageDependency[];
}
export interface GetRequiredPackagesResponseInit {
  readonly packages?: readonly PackageDependencyInit[];
}
export const GetRequiredPackagesResponse: wire.MessageType<
  GetRequiredPackagesResponse,
  GetRequiredPackagesResponseInit
> = wire.message("pulumirpc.GetRequiredPackagesResponse", [[1, "packages", () => PackageDependency, "list"]]);

export interface PackageDependency {
  readonly name: string;
  readonly kind: string;
  readonly version: string;
  readonly server: string;
  readonly checksums: Readonly<Record<string, Uint8Array>>;
  readonly parameterization?: Parameterization;
  readonly extension?: Parameterization;
}
export interface PackageDependencyInit {
  readonly name?: string;
  readonly kind?: string;
  readonly version?: string;
  readonly server?: string;
  readonly checksums?: Readonly<Record<string, Uint8Array>>;
  readonly parameterization?: ParameterizationInit;
  readonly extension?: ParameterizationInit;
}
export const PackageDependency: wire.MessageType<PackageDependency, PackageDependencyInit> = wire.message(
  "pulumirpc.PackageDependency",
  [
    [1, "name", "string"],
    [2, "kind", "string"],
    [3, "version", "string"],
    [4, "server", "string"],
    [5, "checksums", "bytes", "map"],
    [6, "parameterization", () => Parameterization, "optional"],
    [7, "extension", () => Parameterization, "optional"],
  ],
);

export interface RunRequest {
  readonly project: string;
  readonly stack: string;
  readonly pwd: string;
  readonly program: string;
  readonly args: readonly string[];
  readonly config: Readonly<Record<string, string>>;
  readonly dryRun: boolean;
  readonly parallel: number;
  readonly monitorAddress: string;
  readonly queryMode: boolean;
  readonly configSecretKeys: readonly string[];
  readonly organization: string;
  readonly info?: ProgramInfo;
  readonly attachDebugger: boolean;
}
export interface RunRequestInit {
  readonly project?: string;
  readonly stack?: string;
  readonly pwd?: string;
  readonly program?: string;
  readonly args?: readonly string[];
  readonly config?: Readonly<Record<string, string>>;
  readonly dryRun?: boolean;
  readonly parallel?: number;
  readonly monitorAddress?: string;
  readonly queryMode?: boolean;
  readonly configSecretKeys?: readonly string[];
  readonly organization?: string;
  readonly info?: ProgramInfoInit;
  readonly attachDebugger?: boolean;
}
export const RunRequest: wire.MessageType<RunRequest, RunRequestInit> = wire.message("pulumirpc.RunRequest", [
  [1, "project", "string"],
  [2, "stack", "string"],
  [3, "pwd", "string"],
  [4, "program", "string"],
  [5, "args", "string", "list"],
  [6, "config", "string", "map"],
  [7, "dryRun", "bool"],
  [8, "parallel", "int32"],
  [9, "monitorAddress", "string"],
  [10, "queryMode", "bool"],
  [11, "configSecretKeys", "string", "list"],
  [12, "organization", "string"],
  [14, "info", () => ProgramInfo, "optional"],
  [16, "attachDebugger", "bool"],
]);

export interface RunResponse {
  readonly error: string;
  readonly bail: boolean;
}
export interface RunResponseInit {
  readonly error?: string;
  readonly bail?: boolean;
}
export const RunResponse: wire.MessageType<RunResponse, RunResponseInit> = wire.message("pulumirpc.RunResponse", [
  [1, "error", "string"],
  [2, "bail", "bool"],
]);

export interface InstallDependenciesRequest {
  readonly directory: string;
  readonly isTerminal: boolean;
  readonly info?: ProgramInfo;
  readonly useLanguageVersionTools: boolean;
  readonly isPlugin: boolean;
}
export interface InstallDependenciesRequestInit {
  readonly directory?: string;
  readonly isTerminal?: boolean;
  readonly info?: ProgramInfoInit;
  readonly useLanguageVersionTools?: boolean;
  readonly isPlugin?: boolean;
}
export const InstallDependenciesRequest: wire.MessageType<InstallDependenciesRequest, InstallDependenciesRequestInit> =
  wire.message("pulumirpc.InstallDependenciesRequest", [
    [1, "directory", "string"],
    [2, "isTerminal", "bool"],
    [3, "info", () => ProgramInfo, "optional"],
    [4, "useLanguageVersionTools", "bool"],
    [5, "isPlugin", "bool"],
  ]);

export interface InstallDependenciesResponse {
  readonly stdout: Uint8Array;
  readonly stderr: Uint8Array;
}
export interface InstallDependenciesResponseInit {
  readonly stdout?: Uint8Array;
  readonly stderr?: Uint8Array;
}
export const InstallDependenciesResponse: wire.MessageType<
  InstallDependenciesResponse,
  InstallDependenciesResponseInit
> = wire.message("pulumirpc.InstallDependenciesResponse", [
  [1, "stdout", "bytes"],
  [2, "stderr", "bytes"],
]);

export interface RuntimeOptionsRequest {
  readonly info?: ProgramInfo;
}
export interface RuntimeOptionsRequestInit {
  readonly info?: ProgramInfoInit;
}
export const RuntimeOptionsRequest: wire.MessageType<RuntimeOptionsRequest, RuntimeOptionsRequestInit> = wire.message(
  "pulumirpc.RuntimeOptionsRequest",
  [[1, "info", () => ProgramInfo, "optional"]],
);

export interface AboutRequest {
  readonly info?: ProgramInfo;
}
export interface AboutRequestInit {
  readonly info?: ProgramInfoInit;
}
export const AboutRequest: wire.MessageType<AboutRequest, AboutRequestInit> = wire.message("pulumirpc.AboutRequest", [
  [1, "info", () => ProgramInfo, "optional"],
]);

export interface AboutResponse {
  readonly executable: string;
  readonly version: string;
  readonly metadata: Readonly<Record<string, string>>;
}
export interface AboutResponseInit {
  readonly executable?: string;
  readonly version?: string;
  readonly metadata?: Readonly<Record<string, string>>;
}
export const AboutResponse: wire.MessageType<AboutResponse, AboutResponseInit> = wire.message(
  "pulumirpc.AboutResponse",
  [
    [1, "executable", "string"],
    [2, "version", "string"],
    [3, "metadata", "string", "map"],
  ],
);

export interface GetProgramDependenciesRequest {
  readonly project: string;
  readonly pwd: string;
  readonly program: string;
  readonly transitiveDependencies: boolean;
  readonly info?: ProgramInfo;
}
export interface GetProgramDependenciesRequestInit {
  readonly project?: string;
  readonly pwd?: string;
  readonly program?: string;
  readonly transitiveDependencies?: boolean;
  readonly info?: ProgramInfoInit;
}
export const GetProgramDependenciesRequest: wire.MessageType<
  GetProgramDependenciesRequest,
  GetProgramDependenciesRequestInit
> = wire.message("pulumirpc.GetProgramDependenciesRequest", [
  [1, "project", "string"],
  [2, "pwd", "string"],
  [3, "program", "string"],
  [4, "transitiveDependencies", "bool"],
  [5, "info", () => ProgramInfo, "optional"],
]);

export interface GetProgramDependenciesResponse {
  readonly dependencies: readonly DependencyInfo[];
}
export interface GetProgramDependenciesResponseInit {
  readonly dependencies?: readonly DependencyInfoInit[];
}
export const GetProgramDependenciesResponse: wire.MessageType<
  GetProgramDependenciesResponse,
  GetProgramDependenciesResponseInit
> = wire.message("pulumirpc.GetProgramDependenciesResponse", [[1, "dependencies", () => DependencyInfo, "list"]]);

export interface DependencyInfo {
  readonly name: string;
  readonly version: string;
}
export interface DependencyInfoInit {
  readonly name?: string;
  readonly version?: string;
}
export const DependencyInfo: wire.MessageType<DependencyInfo, DependencyInfoInit> = wire.message(
  "pulumirpc.DependencyInfo",
  [
    [1, "name", "string"],
    [2, "version", "string"],
  ],
);

export interface RunPluginRequest {
  readonly pwd: string;
  readonly program: string;
  readonly args: readonly string[];
  readonly env: readonly string[];
  readonly info?: ProgramInfo;
  readonly kind: string;
  readonly name: string;
  readonly attachDebugger: boolean;
}
export interface RunPluginRequestInit {
  readonly pwd?: string;
  readonly program?: string;
  readonly args?: readonly string[];
  readonly env?: readonly string[];
  readonly info?: ProgramInfoInit;
  readonly kind?: string;
  readonly name?: string;
  readonly attachDebugger?: boolean;
}
export const RunPluginRequest: wire.MessageType<RunPluginRequest, RunPluginRequestInit> = wire.message(
  "pulumirpc.RunPluginRequest",
  [
    [1, "pwd", "string"],
    [2, "program", "string"],
    [3, "args", "string", "list"],
    [4, "env", "string", "list"],
    [5, "info", () => ProgramInfo, "optional"],
    [6, "kind", "string"],
    [7, "name", "string"],
    [8, "attachDebugger", "bool"],
  ],
);

export interface RunPluginResponse {
  readonly stdout?: Uint8Array;
  readonly stderr?: Uint8Array;
  readonly exitcode?: number;
}
export interface RunPluginResponseInit {
  readonly stdout?: Uint8Array;
  readonly stderr?: Uint8Array;
  readonly exitcode?: number;
}
export const RunPluginResponse: wire.MessageType<RunPluginResponse, RunPluginResponseInit> = wire.message(
  "pulumirpc.RunPluginResponse",
  [
    [1, "stdout", "bytes", "optional"],
    [2, "stderr", "bytes", "optional"],
    [3, "exitcode", "int32", "optional"],
  ],
);

export interface GeneratePackageRequest {
  readonly directory: string;
  readonly schema: string;
  readonly extraFiles: Readonly<Record<string, Uint8Array>>;
  readonly loaderTarget: string;
}
export interface GeneratePackageRequestInit {
  readonly directory?: string;
  readonly schema?: string;
  readonly extraFiles?: Readonly<Record<string, Uint8Array>>;
  readonly loaderTarget?: string;
}
export const GeneratePackageRequest: wire.MessageType<GeneratePackageRequest, GeneratePackageRequestInit> =
  wire.message("pulumirpc.GeneratePackageRequest", [
    [1, "directory", "string"],
    [2, "schema", "string"],
    [3, "extraFiles", "bytes", "map"],
    [4, "loaderTarget", "string"],
  ]);

export interface LinkRequest {
  readonly info?: ProgramInfo;
  readonly loaderTarget: string;
  readonly packages: readonly LinkDependency[];
}
export interface LinkRequestInit {
  readonly info?: ProgramInfoInit;
  readonly loaderTarget?: string;
  readonly packages?: readonly LinkDependencyInit[];
}
export const LinkRequest: wire.MessageType<LinkRequest, LinkRequestInit> = wire.message("pulumirpc.LinkRequest", [
  [1, "info", () => ProgramInfo, "optional"],
  [2, "loaderTarget", "string"],
  [3, "packages", () => LinkDependency, "list"],
]);

export interface LinkDependency {
  readonly package?: PackageDependency;
  readonly path: string;
}
export interface LinkDependencyInit {
  readonly package?: PackageDependencyInit;
  readonly path?: string;
}
export const LinkDependency: wire.MessageType<LinkDependency, LinkDependencyInit> = wire.message(
  "pulumirpc.LinkDependency",
  [
    [1, "package", () => PackageDependency, "optional"],
    [2, "path", "string"],
  ],
);

export interface LinkResponse {
  readonly importInstructions: string;
}
export interface LinkResponseInit {
  readonly importInstructions?: string;
}
export const LinkResponse: wire.MessageType<LinkResponse, LinkResponseInit> = wire.message("pulumirpc.LinkResponse", [
  [1, "importInstructions", "string"],
]);

export interface LoadSchemaRequest {
  readonly package: string;
  readonly version: string;
  readonly downloadUrl: string;
  readonly parameterization?: Parameterization;
}
export interface LoadSchemaRequestInit {
  readonly package?: string;
  readonly version?: string;
  readonly downloadUrl?: string;
  readonly parameterization?: ParameterizationInit;
}
export const LoadSchemaRequest: wire.MessageType<LoadSchemaRequest, LoadSchemaRequestInit> = wire.message(
  "codegen.LoadSchemaRequest",
  [
    [1, "package", "string"],
    [2, "version", "string"],
    [3, "downloadUrl", "string"],
    [4, "parameterization", () => Parameterization, "optional"],
  ],
);

export interface LoadSchemaResponse {
  readonly schema: Uint8Array;
}
export interface LoadSchemaResponseInit {
  readonly schema?: Uint8Array;
}
export const LoadSchemaResponse: wire.MessageType<LoadSchemaResponse, LoadSchemaResponseInit> = wire.message(
  "codegen.LoadSchemaResponse",
  [[1, "schema", "bytes"]],
);

export interface DeploymentInfo {
  readonly project: string;
  readonly stack: string;
  readonly organization: string;
  readonly config: Readonly<Record<string, string>>;
  readonly configSecretKeys: readonly string[];
  readonly dryRun: boolean;
  readonly parallel: number;
  readonly supportedFeatures: readonly MonitorFeature[];
}
export interface DeploymentInfoInit {
  readonly project?: string;
  readonly stack?: string;
  readonly organization?: string;
  readonly config?: Readonly<Record<string, string>>;
  readonly configSecretKeys?: readonly string[];
  readonly dryRun?: boolean;
  readonly parallel?: number;
  readonly supportedFeatures?: readonly MonitorFeature[];
}
export const DeploymentInfo: wire.MessageType<DeploymentInfo, DeploymentInfoInit> = wire.message(
  "pulumirpc.DeploymentInfo",
  [
    [1, "project", "string"],
    [2, "stack", "string"],
    [3, "organization", "string"],
    [4, "config", "string", "map"],
    [5, "configSecretKeys", "string", "list"],
    [6, "dryRun", "bool"],
    [7, "parallel", "int32"],
    [8, "supportedFeatures", MonitorFeature, "list"],
  ],
);

export interface SupportsFeatureRequest {
  readonly id: string;
}
export interface SupportsFeatureRequestInit {
  readonly id?: string;
}
export const SupportsFeatureRequest: wire.MessageType<SupportsFeatureRequest, SupportsFeatureRequestInit> =
  wire.message("pulumirpc.SupportsFeatureRequest", [[1, "id", "string"]]);

export interface SupportsFeatureResponse {
  readonly hasSupport: boolean;
}
export interface SupportsFeatureResponseInit {
  readonly hasSupport?: boolean;
}
export const SupportsFeatureResponse: wire.MessageType<SupportsFeatureResponse, SupportsFeatureResponseInit> =
  wire.message("pulumirpc.SupportsFeatureResponse", [[1, "hasSupport", "bool"]]);

export interface ResourceInvokeRequest {
  readonly tok: string;
  readonly args: wire.PropertyMap;
  readonly provider: string;
  readonly version: string;
  readonly acceptResources: boolean;
  readonly pluginDownloadUrl: string;
  readonly sourcePosition?: SourcePosition;
  readonly pluginChecksums: Readonly<Record<string, Uint8Array>>;
  readonly packageRef: string;
  readonly dependsOn: readonly string[];
  readonly parent: string;
}
export interface ResourceInvokeRequestInit {
  readonly tok?: string;
  readonly args?: wire.PropertyMap;
  readonly provider?: string;
  readonly version?: string;
  readonly acceptResources?: boolean;
  readonly pluginDownloadUrl?: string;
  readonly sourcePosition?: SourcePositionInit;
  readonly pluginChecksums?: Readonly<Record<string, Uint8Array>>;
  readonly packageRef?: string;
  readonly dependsOn?: readonly string[];
  readonly parent?: string;
}
export const ResourceInvokeRequest: wire.MessageType<ResourceInvokeRequest, ResourceInvokeRequestInit> = wire.message(
  "pulumirpc.ResourceInvokeRequest",
  [
    [1, "tok", "string"],
    [2, "args", "struct"],
    [3, "provider", "string"],
    [4, "version", "string"],
    [5, "acceptResources", "bool"],
    [6, "pluginDownloadUrl", "string"],
    [7, "sourcePosition", () => SourcePosition, "optional"],
    [8, "pluginChecksums", "bytes", "map"],
    [9, "packageRef", "string"],
    [13, "dependsOn", "string", "list"],
    [15, "parent", "string"],
  ],
);

export interface ResourceInvokeResponse {
  readonly return: wire.PropertyMap;
  readonly failures: readonly CheckFailure[];
  readonly unknown: boolean;
}
export interface ResourceInvokeResponseInit {
  readonly return?: wire.PropertyMap;
  readonly failures?: readonly CheckFailureInit[];
  readonly unknown?: boolean;
}
export const ResourceInvokeResponse: wire.MessageType<ResourceInvokeResponse, ResourceInvokeResponseInit> =
  wire.message("pulumirpc.ResourceInvokeResponse", [
    [1, "return", "struct"],
    [2, "failures", () => CheckFailure, "list"],
    [3, "unknown", "bool"],
  ]);

export interface ResourceCallRequest {
  readonly tok: string;
  readonly args: wire.PropertyMap;
  readonly argDependencies: Readonly<Record<string, UrnList>>;
  readonly provider: string;
  readonly version: string;
  readonly pluginDownloadUrl: string;
  readonly sourcePosition?: SourcePosition;
  readonly pluginChecksums: Readonly<Record<string, Uint8Array>>;
  readonly packageRef: string;
}
export interface ResourceCallRequestInit {
  readonly tok?: string;
  readonly args?: wire.PropertyMap;
  readonly argDependencies?: Readonly<Record<string, UrnListInit>>;
  readonly provider?: string;
  readonly version?: string;
  readonly pluginDownloadUrl?: string;
  readonly sourcePosition?: SourcePositionInit;
  readonly pluginChecksums?: Readonly<Record<string, Uint8Array>>;
  readonly packageRef?: string;
}
export const ResourceCallRequest: wire.MessageType<ResourceCallRequest, ResourceCallRequestInit> = wire.message(
  "pulumirpc.ResourceCallRequest",
  [
    [1, "tok", "string"],
    [2, "args", "struct"],
    [3, "argDependencies", () => UrnList, "map"],
    [4, "provider", "string"],
    [5, "version", "string"],
    [13, "pluginDownloadUrl", "string"],
    [15, "sourcePosition", () => SourcePosition, "optional"],
    [16, "pluginChecksums", "bytes", "map"],
    [17, "packageRef", "string"],
  ],
);

export interface ReadResourceRequest {
  readonly id: string;
  readonly type: string;
  readonly name: string;
  readonly parent: string;
  readonly properties: wire.PropertyMap;
  readonly dependencies: readonly string[];
  readonly provider: string;
  readonly version: string;
  readonly acceptSecrets: boolean;
  readonly additionalSecretOutputs: readonly string[];
  readonly acceptResources: boolean;
  readonly pluginDownloadUrl: string;
  readonly sourcePosition?: SourcePosition;
  readonly pluginChecksums: Readonly<Record<string, Uint8Array>>;
  readonly packageRef: string;
}
export interface ReadResourceRequestInit {
  readonly id?: string;
  readonly type?: string;
  readonly name?: string;
  readonly parent?: string;
  readonly properties?: wire.PropertyMap;
  readonly dependencies?: readonly string[];
  readonly provider?: string;
  readonly version?: string;
  readonly acceptSecrets?: boolean;
  readonly additionalSecretOutputs?: readonly string[];
  readonly acceptResources?: boolean;
  readonly pluginDownloadUrl?: string;
  readonly sourcePosition?: SourcePositionInit;
  readonly pluginChecksums?: Readonly<Record<string, Uint8Array>>;
  readonly packageRef?: string;
}
export const ReadResourceRequest: wire.MessageType<ReadResourceRequest, ReadResourceRequestInit> = wire.message(
  "pulumirpc.ReadResourceRequest",
  [
    [1, "id", "string"],
    [2, "type", "string"],
    [3, "name", "string"],
    [4, "parent", "string"],
    [5, "properties", "struct"],
    [6, "dependencies", "string", "list"],
    [7, "provider", "string"],
    [8, "version", "string"],
    [9, "acceptSecrets", "bool"],
    [10, "additionalSecretOutputs", "string", "list"],
    [12, "acceptResources", "bool"],
    [13, "pluginDownloadUrl", "string"],
    [14, "sourcePosition", () => SourcePosition, "optional"],
    [15, "pluginChecksums", "bytes", "map"],
    [16, "packageRef", "string"],
  ],
);

export interface ReadResourceResponse {
  readonly urn: string;
  readonly properties: wire.PropertyMap;
  readonly result: RegisterResult;
  readonly unknown: boolean;
  readonly id: string;
}
export interface ReadResourceResponseInit {
  readonly urn?: string;
  readonly properties?: wire.PropertyMap;
  readonly result?: RegisterResult;
  readonly unknown?: boolean;
  readonly id?: string;
}
export const ReadResourceResponse: wire.MessageType<ReadResourceResponse, ReadResourceResponseInit> = wire.message(
  "pulumirpc.ReadResourceResponse",
  [
    [1, "urn", "string"],
    [2, "properties", "struct"],
    [3, "result", RegisterResult],
    [4, "unknown", "bool"],
    [5, "id", "string"],
  ],
);

export interface ExistsResourceRequest {
  readonly type: string;
  readonly id: string;
  readonly parent: string;
  readonly properties: wire.PropertyMap;
  readonly provider: string;
  readonly version: string;
  readonly pluginDownloadUrl: string;
  readonly pluginChecksums: Readonly<Record<string, Uint8Array>>;
  readonly packageRef: string;
}
export interface ExistsResourceRequestInit {
  readonly type?: string;
  readonly id?: string;
  readonly parent?: string;
  readonly properties?: wire.PropertyMap;
  readonly provider?: string;
  readonly version?: string;
  readonly pluginDownloadUrl?: string;
  readonly pluginChecksums?: Readonly<Record<string, Uint8Array>>;
  readonly packageRef?: string;
}
export const ExistsResourceRequest: wire.MessageType<ExistsResourceRequest, ExistsResourceRequestInit> = wire.message(
  "pulumirpc.ExistsResourceRequest",
  [
    [1, "type", "string"],
    [2, "id", "string"],
    [3, "parent", "string"],
    [4, "properties", "struct"],
    [5, "provider", "string"],
    [6, "version", "string"],
    [7, "pluginDownloadUrl", "string"],
    [8, "pluginChecksums", "bytes", "map"],
    [9, "packageRef", "string"],
  ],
);

export interface ExistsResourceResponse {
  readonly exists: boolean;
  readonly unknown: boolean;
}
export interface ExistsResourceResponseInit {
  readonly exists?: boolean;
  readonly unknown?: boolean;
}
export const ExistsResourceResponse: wire.MessageType<ExistsResourceResponse, ExistsResourceResponseInit> =
  wire.message("pulumirpc.ExistsResourceResponse", [
    [1, "exists", "bool"],
    [2, "unknown", "bool"],
  ]);

export interface RegisterResourceRequest {
  readonly type: string;
  readonly name: string;
  readonly parent: string;
  readonly custom: boolean;
  readonly object: wire.PropertyMap;
  readonly protect?: boolean;
  readonly dependencies: readonly string[];
  readonly provider: string;
  readonly propertyDependencies: Readonly<Record<string, UrnList>>;
  readonly deleteBeforeReplace: boolean;
  readonly version: string;
  readonly ignoreChanges: readonly string[];
  readonly acceptSecrets: boolean;
  readonly additionalSecretOutputs: readonly string[];
  readonly aliasUrns: readonly string[];
  readonly importId: string;
  readonly customTimeouts?: CustomTimeouts;
  readonly deleteBeforeReplaceDefined: boolean;
  readonly supportsPartialValues: boolean;
  readonly remote: boolean;
  readonly acceptResources: boolean;
  readonly providers: Readonly<Record<string, string>>;
  readonly replaceOnChanges: readonly string[];
  readonly pluginDownloadUrl: string;
  readonly retainOnDelete?: boolean;
  readonly aliases: readonly Alias[];
  readonly deletedWith: string;
  readonly aliasSpecs: boolean;
  readonly sourcePosition?: SourcePosition;
  readonly pluginChecksums: Readonly<Record<string, Uint8Array>>;
  readonly transforms: readonly Callback[];
  readonly supportsResultReporting: boolean;
  readonly packageRef: string;
  readonly hooks?: HookBindings;
  readonly hideDiffs: readonly string[];
  readonly replaceWith: readonly string[];
  readonly replacementTrigger?: wire.PropertyValue;
  readonly envVarMappings: Readonly<Record<string, string>>;
  readonly stateMigrations: readonly Callback[];
}
export interface RegisterResourceRequestInit {
  readonly type?: string;
  readonly name?: string;
  readonly parent?: string;
  readonly custom?: boolean;
  readonly object?: wire.PropertyMap;
  readonly protect?: boolean;
  readonly dependencies?: readonly string[];
  readonly provider?: string;
  readonly propertyDependencies?: Readonly<Record<string, UrnListInit>>;
  readonly deleteBeforeReplace?: boolean;
  readonly version?: string;
  readonly ignoreChanges?: readonly string[];
  readonly acceptSecrets?: boolean;
  readonly additionalSecretOutputs?: readonly string[];
  readonly aliasUrns?: readonly string[];
  readonly importId?: string;
  readonly customTimeouts?: CustomTimeoutsInit;
  readonly deleteBeforeReplaceDefined?: boolean;
  readonly supportsPartialValues?: boolean;
  readonly remote?: boolean;
  readonly acceptResources?: boolean;
  readonly providers?: Readonly<Record<string, string>>;
  readonly replaceOnChanges?: readonly string[];
  readonly pluginDownloadUrl?: string;
  readonly retainOnDelete?: boolean;
  readonly aliases?: readonly AliasInit[];
  readonly deletedWith?: string;
  readonly aliasSpecs?: boolean;
  readonly sourcePosition?: SourcePositionInit;
  readonly pluginChecksums?: Readonly<Record<string, Uint8Array>>;
  readonly transforms?: readonly CallbackInit[];
  readonly supportsResultReporting?: boolean;
  readonly packageRef?: string;
  readonly hooks?: HookBindingsInit;
  readonly hideDiffs?: readonly string[];
  readonly replaceWith?: readonly string[];
  readonly replacementTrigger?: wire.PropertyValue;
  readonly envVarMappings?: Readonly<Record<string, string>>;
  readonly stateMigrations?: readonly CallbackInit[];
}
export const RegisterResourceRequest: wire.MessageType<RegisterResourceRequest, RegisterResourceRequestInit> =
  wire.message("pulumirpc.RegisterResourceRequest", [
    [1, "type", "string"],
    [2, "name", "string"],
    [3, "parent", "string"],
    [4, "custom", "bool"],
    [5, "object", "struct"],
    [6, "protect", "bool", "optional"],
    [7, "dependencies", "string", "list"],
    [8, "provider", "string"],
    [9, "propertyDependencies", () => UrnList, "map"],
    [10, "deleteBeforeReplace", "bool"],
    [11, "version", "string"],
    [12, "ignoreChanges", "string", "list"],
    [13, "acceptSecrets", "bool"],
    [14, "additionalSecretOutputs", "string", "list"],
    [15, "aliasUrns", "string", "list"],
    [16, "importId", "string"],
    [17, "customTimeouts", () => CustomTimeouts, "optional"],
    [18, "deleteBeforeReplaceDefined", "bool"],
    [19, "supportsPartialValues", "bool"],
    [20, "remote", "bool"],
    [21, "acceptResources", "bool"],
    [22, "providers", "string", "map"],
    [23, "replaceOnChanges", "string", "list"],
    [24, "pluginDownloadUrl", "string"],
    [25, "retainOnDelete", "bool", "optional"],
    [26, "aliases", () => Alias, "list"],
    [27, "deletedWith", "string"],
    [28, "aliasSpecs", "bool"],
    [29, "sourcePosition", () => SourcePosition, "optional"],
    [30, "pluginChecksums", "bytes", "map"],
    [31, "transforms", () => Callback, "list"],
    [32, "supportsResultReporting", "bool"],
    [33, "packageRef", "string"],
    [34, "hooks", () => HookBindings, "optional"],
    [37, "hideDiffs", "string", "list"],
    [38, "replaceWith", "string", "list"],
    [39, "replacementTrigger", "value", "optional"],
    [41, "envVarMappings", "string", "map"],
    [43, "stateMigrations", () => Callback, "list"],
  ]);

export interface RegisterResourceResponse {
  readonly urn: string;
  readonly id: string;
  readonly object: wire.PropertyMap;
  readonly stable: boolean;
  readonly stables: readonly string[];
  readonly propertyDependencies: Readonly<Record<string, UrnList>>;
  readonly result: RegisterResult;
  readonly unknown: boolean;
}
export interface RegisterResourceResponseInit {
  readonly urn?: string;
  readonly id?: string;
  readonly object?: wire.PropertyMap;
  readonly stable?: boolean;
  readonly stables?: readonly string[];
  readonly propertyDependencies?: Readonly<Record<string, UrnListInit>>;
  readonly result?: RegisterResult;
  readonly unknown?: boolean;
}
export const RegisterResourceResponse: wire.MessageType<RegisterResourceResponse, RegisterResourceResponseInit> =
  wire.message("pulumirpc.RegisterResourceResponse", [
    [1, "urn", "string"],
    [2, "id", "string"],
    [3, "object", "struct"],
    [4, "stable", "bool"],
    [5, "stables", "string", "list"],
    [6, "propertyDependencies", () => UrnList, "map"],
    [7, "result", RegisterResult],
    [8, "unknown", "bool"],
  ]);

export interface RegisterResourceOutputsRequest {
  readonly urn: string;
  readonly outputs: wire.PropertyMap;
}
export interface RegisterResourceOutputsRequestInit {
  readonly urn?: string;
  readonly outputs?: wire.PropertyMap;
}
export const RegisterResourceOutputsRequest: wire.MessageType<
  RegisterResourceOutputsRequest,
  RegisterResourceOutputsRequestInit
> = wire.message("pulumirpc.RegisterResourceOutputsRequest", [
  [1, "urn", "string"],
  [2, "outputs", "struct"],
]);

export interface RegisterPackageRequest {
  readonly name: string;
  readonly version: string;
  readonly downloadUrl: string;
  readonly checksums: Readonly<Record<string, Uint8Array>>;
  readonly parameterization?: Parameterization;
  readonly extension?: Parameterization;
}
export interface RegisterPackageRequestInit {
  readonly name?: string;
  readonly version?: string;
  readonly downloadUrl?: string;
  readonly checksums?: Readonly<Record<string, Uint8Array>>;
  readonly parameterization?: ParameterizationInit;
  readonly extension?: ParameterizationInit;
}
export const RegisterPackageRequest: wire.MessageType<RegisterPackageRequest, RegisterPackageRequestInit> =
  wire.message("pulumirpc.RegisterPackageRequest", [
    [1, "name", "string"],
    [2, "version", "string"],
    [3, "downloadUrl", "string"],
    [4, "checksums", "bytes", "map"],
    [5, "parameterization", () => Parameterization, "optional"],
    [6, "extension", () => Parameterization, "optional"],
  ]);

export interface RegisterPackageResponse {
  readonly ref: string;
}
export interface RegisterPackageResponseInit {
  readonly ref?: string;
}
export const RegisterPackageResponse: wire.MessageType<RegisterPackageResponse, RegisterPackageResponseInit> =
  wire.message("pulumirpc.RegisterPackageResponse", [[1, "ref", "string"]]);

export interface RegisterResourceHookRequest {
  readonly name: string;
  readonly callback?: Callback;
  readonly onDryRun: boolean;
  readonly ignoreErrors: boolean;
}
export interface RegisterResourceHookRequestInit {
  readonly name?: string;
  readonly callback?: CallbackInit;
  readonly onDryRun?: boolean;
  readonly ignoreErrors?: boolean;
}
export const RegisterResourceHookRequest: wire.MessageType<
  RegisterResourceHookRequest,
  RegisterResourceHookRequestInit
> = wire.message("pulumirpc.RegisterResourceHookRequest", [
  [1, "name", "string"],
  [2, "callback", () => Callback, "optional"],
  [3, "onDryRun", "bool"],
  [4, "ignoreErrors", "bool"],
]);

export interface RegisterErrorHookRequest {
  readonly name: string;
  readonly callback?: Callback;
}
export interface RegisterErrorHookRequestInit {
  readonly name?: string;
  readonly callback?: CallbackInit;
}
export const RegisterErrorHookRequest: wire.MessageType<RegisterErrorHookRequest, RegisterErrorHookRequestInit> =
  wire.message("pulumirpc.RegisterErrorHookRequest", [
    [1, "name", "string"],
    [2, "callback", () => Callback, "optional"],
  ]);

export interface Callback {
  readonly target: string;
  readonly token: string;
}
export interface CallbackInit {
  readonly target?: string;
  readonly token?: string;
}
export const Callback: wire.MessageType<Callback, CallbackInit> = wire.message("pulumirpc.Callback", [
  [1, "target", "string"],
  [2, "token", "string"],
]);

export interface CallbackInvokeRequest {
  readonly token: string;
  readonly request: Uint8Array;
}
export interface CallbackInvokeRequestInit {
  readonly token?: string;
  readonly request?: Uint8Array;
}
export const CallbackInvokeRequest: wire.MessageType<CallbackInvokeRequest, CallbackInvokeRequestInit> = wire.message(
  "pulumirpc.CallbackInvokeRequest",
  [
    [1, "token", "string"],
    [2, "request", "bytes"],
  ],
);

export interface CallbackInvokeResponse {
  readonly response: Uint8Array;
}
export interface CallbackInvokeResponseInit {
  readonly response?: Uint8Array;
}
export const CallbackInvokeResponse: wire.MessageType<CallbackInvokeResponse, CallbackInvokeResponseInit> =
  wire.message("pulumirpc.CallbackInvokeResponse", [[1, "response", "bytes"]]);

export interface ResourceOptions {
  readonly dependsOn: readonly string[];
  readonly protect?: boolean;
  readonly ignoreChanges: readonly string[];
  readonly replaceOnChanges: readonly string[];
  readonly version: string;
  readonly aliases: readonly Alias[];
  readonly provider: string;
  readonly customTimeouts?: CustomTimeouts;
  readonly pluginDownloadUrl: string;
  readonly retainOnDelete?: boolean;
  readonly deletedWith: string;
  readonly deleteBeforeReplace?: boolean;
  readonly additionalSecretOutputs: readonly string[];
  readonly providers: Readonly<Record<string, string>>;
  readonly pluginChecksums: Readonly<Record<string, Uint8Array>>;
  readonly hooks?: HookBindings;
  readonly import: string;
  readonly hideDiff: readonly string[];
  readonly replaceWith: readonly string[];
  readonly replacementTrigger?: wire.PropertyValue;
  readonly parent: string;
}
export interface ResourceOptionsInit {
  readonly dependsOn?: readonly string[];
  readonly protect?: boolean;
  readonly ignoreChanges?: readonly string[];
  readonly replaceOnChanges?: readonly string[];
  readonly version?: string;
  readonly aliases?: readonly AliasInit[];
  readonly provider?: string;
  readonly customTimeouts?: CustomTimeoutsInit;
  readonly pluginDownloadUrl?: string;
  readonly retainOnDelete?: boolean;
  readonly deletedWith?: string;
  readonly deleteBeforeReplace?: boolean;
  readonly additionalSecretOutputs?: readonly string[];
  readonly providers?: Readonly<Record<string, string>>;
  readonly pluginChecksums?: Readonly<Record<string, Uint8Array>>;
  readonly hooks?: HookBindingsInit;
  readonly import?: string;
  readonly hideDiff?: readonly string[];
  readonly replaceWith?: readonly string[];
  readonly replacementTrigger?: wire.PropertyValue;
  readonly parent?: string;
}
export const ResourceOptions: wire.MessageType<ResourceOptions, ResourceOptionsInit> = wire.message(
  "pulumirpc.ResourceOptions",
  [
    [1, "dependsOn", "string", "list"],
    [2, "protect", "bool", "optional"],
    [3, "ignoreChanges", "string", "list"],
    [4, "replaceOnChanges", "string", "list"],
    [5, "version", "string"],
    [6, "aliases", () => Alias, "list"],
    [7, "provider", "string"],
    [8, "customTimeouts", () => CustomTimeouts, "optional"],
    [9, "pluginDownloadUrl", "string"],
    [10, "retainOnDelete", "bool", "optional"],
    [11, "deletedWith", "string"],
    [12, "deleteBeforeReplace", "bool", "optional"],
    [13, "additionalSecretOutputs", "string", "list"],
    [14, "providers", "string", "map"],
    [15, "pluginChecksums", "bytes", "map"],
    [16, "hooks", () => HookBindings, "optional"],
    [17, "import", "string"],
    [18, "hideDiff", "string", "list"],
    [19, "replaceWith", "string", "list"],
    [20, "replacementTrigger", "value", "optional"],
    [21, "parent", "string"],
  ],
);

export interface TransformRequest {
  readonly type: string;
  readonly name: string;
  readonly custom: boolean;
  readonly parent: string;
  readonly properties: wire.PropertyMap;
  readonly options?: ResourceOptions;
}
export interface TransformRequestInit {
  readonly type?: string;
  readonly name?: string;
  readonly custom?: boolean;
  readonly parent?: string;
  readonly properties?: wire.PropertyMap;
  readonly options?: ResourceOptionsInit;
}
export const TransformRequest: wire.MessageType<TransformRequest, TransformRequestInit> = wire.message(
  "pulumirpc.TransformRequest",
  [
    [1, "type", "string"],
    [2, "name", "string"],
    [3, "custom", "bool"],
    [4, "parent", "string"],
    [5, "properties", "struct"],
    [6, "options", () => ResourceOptions, "optional"],
  ],
);

export interface TransformResponse {
  readonly properties?: wire.PropertyMap;
  readonly options?: ResourceOptions;
}
export interface TransformResponseInit {
  readonly properties?: wire.PropertyMap;
  readonly options?: ResourceOptionsInit;
}
export const TransformResponse: wire.MessageType<TransformResponse, TransformResponseInit> = wire.message(
  "pulumirpc.TransformResponse",
  [
    [1, "properties", "struct", "optional"],
    [2, "options", () => ResourceOptions, "optional"],
  ],
);

export interface TransformInvokeRequest {
  readonly token: string;
  readonly args: wire.PropertyMap;
  readonly options?: TransformInvokeOptions;
}
export interface TransformInvokeRequestInit {
  readonly token?: string;
  readonly args?: wire.PropertyMap;
  readonly options?: TransformInvokeOptionsInit;
}
export const TransformInvokeRequest: wire.MessageType<TransformInvokeRequest, TransformInvokeRequestInit> =
  wire.message("pulumirpc.TransformInvokeRequest", [
    [1, "token", "string"],
    [2, "args", "struct"],
    [3, "options", () => TransformInvokeOptions, "optional"],
  ]);

export interface TransformInvokeResponse {
  readonly args?: wire.PropertyMap;
  readonly options?: TransformInvokeOptions;
}
export interface TransformInvokeResponseInit {
  readonly args?: wire.PropertyMap;
  readonly options?: TransformInvokeOptionsInit;
}
export const TransformInvokeResponse: wire.MessageType<TransformInvokeResponse, TransformInvokeResponseInit> =
  wire.message("pulumirpc.TransformInvokeResponse", [
    [1, "args", "struct", "optional"],
    [2, "options", () => TransformInvokeOptions, "optional"],
  ]);

export interface TransformInvokeOptions {
  readonly provider: string;
  readonly pluginDownloadUrl: string;
  readonly version: string;
  readonly pluginChecksums: Readonly<Record<string, Uint8Array>>;
}
export interface TransformInvokeOptionsInit {
  readonly provider?: string;
  readonly pluginDownloadUrl?: string;
  readonly version?: string;
  readonly pluginChecksums?: Readonly<Record<string, Uint8Array>>;
}
export const TransformInvokeOptions: wire.MessageType<TransformInvokeOptions, TransformInvokeOptionsInit> =
  wire.message("pulumirpc.TransformInvokeOptions", [
    [1, "provider", "string"],
    [2, "pluginDownloadUrl", "string"],
    [3, "version", "string"],
    [4, "pluginChecksums", "bytes", "map"],
  ]);

export interface ResourceHookRequest {
  readonly urn: string;
  readonly id: string;
  readonly name: string;
  readonly type: string;
  readonly newInputs?: wire.PropertyMap;
  readonly oldInputs?: wire.PropertyMap;
  readonly newOutputs?: wire.PropertyMap;
  readonly oldOutputs?: wire.PropertyMap;
  readonly oldOptions?: ResourceOptions;
  readonly newOptions?: ResourceOptions;
}
export interface ResourceHookRequestInit {
  readonly urn?: string;
  readonly id?: string;
  readonly name?: string;
  readonly type?: string;
  readonly newInputs?: wire.PropertyMap;
  readonly oldInputs?: wire.PropertyMap;
  readonly newOutputs?: wire.PropertyMap;
  readonly oldOutputs?: wire.PropertyMap;
  readonly oldOptions?: ResourceOptionsInit;
  readonly newOptions?: ResourceOptionsInit;
}
export const ResourceHookRequest: wire.MessageType<ResourceHookRequest, ResourceHookRequestInit> = wire.message(
  "pulumirpc.ResourceHookRequest",
  [
    [1, "urn", "string"],
    [2, "id", "string"],
    [3, "name", "string"],
    [4, "type", "string"],
    [5, "newInputs", "struct", "optional"],
    [6, "oldInputs", "struct", "optional"],
    [7, "newOutputs", "struct", "optional"],
    [8, "oldOutputs", "struct", "optional"],
    [9, "oldOptions", () => ResourceOptions, "optional"],
    [10, "newOptions", () => ResourceOptions, "optional"],
  ],
);

export interface ResourceHookResponse {
  readonly error: string;
}
export interface ResourceHookResponseInit {
  readonly error?: string;
}
export const ResourceHookResponse: wire.MessageType<ResourceHookResponse, ResourceHookResponseInit> = wire.message(
  "pulumirpc.ResourceHookResponse",
  [[1, "error", "string"]],
);

export interface ErrorHookRequest {
  readonly urn: string;
  readonly id: string;
  readonly name: string;
  readonly type: string;
  readonly newInputs?: wire.PropertyMap;
  readonly oldInputs?: wire.PropertyMap;
  readonly oldOutputs?: wire.PropertyMap;
  readonly failedOperation: string;
  readonly errors: readonly string[];
  readonly oldOptions?: ResourceOptions;
  readonly newOptions?: ResourceOptions;
}
export interface ErrorHookRequestInit {
  readonly urn?: string;
  readonly id?: string;
  readonly name?: string;
  readonly type?: string;
  readonly newInputs?: wire.PropertyMap;
  readonly oldInputs?: wire.PropertyMap;
  readonly oldOutputs?: wire.PropertyMap;
  readonly failedOperation?: string;
  readonly errors?: readonly string[];
  readonly oldOptions?: ResourceOptionsInit;
  readonly newOptions?: ResourceOptionsInit;
}
export const ErrorHookRequest: wire.MessageType<ErrorHookRequest, ErrorHookRequestInit> = wire.message(
  "pulumirpc.ErrorHookRequest",
  [
    [1, "urn", "string"],
    [2, "id", "string"],
    [3, "name", "string"],
    [4, "type", "string"],
    [5, "newInputs", "struct", "optional"],
    [6, "oldInputs", "struct", "optional"],
    [7, "oldOutputs", "struct", "optional"],
    [8, "failedOperation", "string"],
    [9, "errors", "string", "list"],
    [10, "oldOptions", () => ResourceOptions, "optional"],
    [11, "newOptions", () => ResourceOptions, "optional"],
  ],
);

export interface ErrorHookResponse {
  readonly error: string;
  readonly retry: boolean;
}
export interface ErrorHookResponseInit {
  readonly error?: string;
  readonly retry?: boolean;
}
export const ErrorHookResponse: wire.MessageType<ErrorHookResponse, ErrorHookResponseInit> = wire.message(
  "pulumirpc.ErrorHookResponse",
  [
    [1, "error", "string"],
    [2, "retry", "bool"],
  ],
);

export interface StateMigrationRequest {
  readonly urn: string;
  readonly oldState: Uint8Array;
}
export interface StateMigrationRequestInit {
  readonly urn?: string;
  readonly oldState?: Uint8Array;
}
export const StateMigrationRequest: wire.MessageType<StateMigrationRequest, StateMigrationRequestInit> = wire.message(
  "pulumirpc.StateMigrationRequest",
  [
    [1, "urn", "string"],
    [2, "oldState", "bytes"],
  ],
);

export interface StateMigrationResponse {
  readonly newState?: Uint8Array;
  readonly successors: Readonly<Record<string, string>>;
}
export interface StateMigrationResponseInit {
  readonly newState?: Uint8Array;
  readonly successors?: Readonly<Record<string, string>>;
}
export const StateMigrationResponse: wire.MessageType<StateMigrationResponse, StateMigrationResponseInit> =
  wire.message("pulumirpc.StateMigrationResponse", [
    [1, "newState", "bytes", "optional"],
    [2, "successors", "string", "map"],
  ]);

export interface ProviderHandshakeRequest {
  readonly engineAddress: string;
  readonly rootDirectory?: string;
  readonly programDirectory?: string;
  readonly configureWithUrn: boolean;
  readonly supportsViews: boolean;
  readonly supportsRefreshBeforeUpdate: boolean;
  readonly invokeWithPreview: boolean;
  readonly sendsOldOutputsToCheck: boolean;
}
export interface ProviderHandshakeRequestInit {
  readonly engineAddress?: string;
  readonly rootDirectory?: string;
  readonly programDirectory?: string;
  readonly configureWithUrn?: boolean;
  readonly supportsViews?: boolean;
  readonly supportsRefreshBeforeUpdate?: boolean;
  readonly invokeWithPreview?: boolean;
  readonly sendsOldOutputsToCheck?: boolean;
}
export const ProviderHandshakeRequest: wire.MessageType<ProviderHandshakeRequest, ProviderHandshakeRequestInit> =
  wire.message("pulumirpc.ProviderHandshakeRequest", [
    [1, "engineAddress", "string"],
    [2, "rootDirectory", "string", "optional"],
    [3, "programDirectory", "string", "optional"],
    [4, "configureWithUrn", "bool"],
    [5, "supportsViews", "bool"],
    [6, "supportsRefreshBeforeUpdate", "bool"],
    [7, "invokeWithPreview", "bool"],
    [12, "sendsOldOutputsToCheck", "bool"],
  ]);

export interface ProviderHandshakeResponse {
  readonly acceptSecrets: boolean;
  readonly acceptResources: boolean;
  readonly acceptOutputs: boolean;
  readonly supportsAutonamingConfiguration: boolean;
}
export interface ProviderHandshakeResponseInit {
  readonly acceptSecrets?: boolean;
  readonly acceptResources?: boolean;
  readonly acceptOutputs?: boolean;
  readonly supportsAutonamingConfiguration?: boolean;
}
export const ProviderHandshakeResponse: wire.MessageType<ProviderHandshakeResponse, ProviderHandshakeResponseInit> =
  wire.message("pulumirpc.ProviderHandshakeResponse", [
    [1, "acceptSecrets", "bool"],
    [2, "acceptResources", "bool"],
    [3, "acceptOutputs", "bool"],
    [4, "supportsAutonamingConfiguration", "bool"],
  ]);

export interface ParameterizeRequest {
  readonly args?: ParameterArgs;
  readonly value?: Parameterization;
}
export interface ParameterizeRequestInit {
  readonly args?: ParameterArgsInit;
  readonly value?: ParameterizationInit;
}
export const ParameterizeRequest: wire.MessageType<ParameterizeRequest, ParameterizeRequestInit> = wire.message(
  "pulumirpc.ParameterizeRequest",
  [
    [1, "args", () => ParameterArgs, "optional"],
    [2, "value", () => Parameterization, "optional"],
  ],
);

export interface ParameterArgs {
  readonly args: readonly string[];
}
export interface ParameterArgsInit {
  readonly args?: readonly string[];
}
export const ParameterArgs: wire.MessageType<ParameterArgs, ParameterArgsInit> = wire.message(
  "pulumirpc.ParameterArgs",
  [[1, "args", "string", "list"]],
);

export interface ParameterizeResponse {
  readonly name: string;
  readonly version: string;
}
export interface ParameterizeResponseInit {
  readonly name?: string;
  readonly version?: string;
}
export const ParameterizeResponse: wire.MessageType<ParameterizeResponse, ParameterizeResponseInit> = wire.message(
  "pulumirpc.ParameterizeResponse",
  [
    [1, "name", "string"],
    [2, "version", "string"],
  ],
);

export interface GetSchemaRequest {
  readonly version: number;
  readonly subpackageName: string;
  readonly subpackageVersion: string;
}
export interface GetSchemaRequestInit {
  readonly version?: number;
  readonly subpackageName?: string;
  readonly subpackageVersion?: string;
}
export const GetSchemaRequest: wire.MessageType<GetSchemaRequest, GetSchemaRequestInit> = wire.message(
  "pulumirpc.GetSchemaRequest",
  [
    [1, "version", "int32"],
    [2, "subpackageName", "string"],
    [3, "subpackageVersion", "string"],
  ],
);

export interface GetSchemaResponse {
  readonly schema: string;
}
export interface GetSchemaResponseInit {
  readonly schema?: string;
}
export const GetSchemaResponse: wire.MessageType<GetSchemaResponse, GetSchemaResponseInit> = wire.message(
  "pulumirpc.GetSchemaResponse",
  [[1, "schema", "string"]],
);

export interface ConfigureRequest {
  readonly variables: Readonly<Record<string, string>>;
  readonly args: wire.PropertyMap;
  readonly acceptSecrets: boolean;
  readonly acceptResources: boolean;
  readonly sendsOldInputs: boolean;
  readonly sendsOldInputsToDelete: boolean;
  readonly id?: string;
  readonly urn?: string;
  readonly name?: string;
  readonly type?: string;
}
export interface ConfigureRequestInit {
  readonly variables?: Readonly<Record<string, string>>;
  readonly args?: wire.PropertyMap;
  readonly acceptSecrets?: boolean;
  readonly acceptResources?: boolean;
  readonly sendsOldInputs?: boolean;
  readonly sendsOldInputsToDelete?: boolean;
  readonly id?: string;
  readonly urn?: string;
  readonly name?: string;
  readonly type?: string;
}
export const ConfigureRequest: wire.MessageType<ConfigureRequest, ConfigureRequestInit> = wire.message(
  "pulumirpc.ConfigureRequest",
  [
    [1, "variables", "string", "map"],
    [2, "args", "struct"],
    [3, "acceptSecrets", "bool"],
    [4, "acceptResources", "bool"],
    [5, "sendsOldInputs", "bool"],
    [6, "sendsOldInputsToDelete", "bool"],
    [7, "id", "string", "optional"],
    [8, "urn", "string", "optional"],
    [9, "name", "string", "optional"],
    [10, "type", "string", "optional"],
  ],
);

export interface ConfigureResponse {
  readonly acceptSecrets: boolean;
  readonly supportsPreview: boolean;
  readonly acceptResources: boolean;
  readonly acceptOutputs: boolean;
  readonly supportsAutonamingConfiguration: boolean;
}
export interface ConfigureResponseInit {
  readonly acceptSecrets?: boolean;
  readonly supportsPreview?: boolean;
  readonly acceptResources?: boolean;
  readonly acceptOutputs?: boolean;
  readonly supportsAutonamingConfiguration?: boolean;
}
export const ConfigureResponse: wire.MessageType<ConfigureResponse, ConfigureResponseInit> = wire.message(
  "pulumirpc.ConfigureResponse",
  [
    [1, "acceptSecrets", "bool"],
    [2, "supportsPreview", "bool"],
    [3, "acceptResources", "bool"],
    [4, "acceptOutputs", "bool"],
    [5, "supportsAutonamingConfiguration", "bool"],
  ],
);

export interface InvokeRequest {
  readonly tok: string;
  readonly args: wire.PropertyMap;
  readonly preview: boolean;
}
export interface InvokeRequestInit {
  readonly tok?: string;
  readonly args?: wire.PropertyMap;
  readonly preview?: boolean;
}
export const InvokeRequest: wire.MessageType<InvokeRequest, InvokeRequestInit> = wire.message(
  "pulumirpc.InvokeRequest",
  [
    [1, "tok", "string"],
    [2, "args", "struct"],
    [7, "preview", "bool"],
  ],
);

export interface InvokeResponse {
  readonly return: wire.PropertyMap;
  readonly failures: readonly CheckFailure[];
}
export interface InvokeResponseInit {
  readonly return?: wire.PropertyMap;
  readonly failures?: readonly CheckFailureInit[];
}
export const InvokeResponse: wire.MessageType<InvokeResponse, InvokeResponseInit> = wire.message(
  "pulumirpc.InvokeResponse",
  [
    [1, "return", "struct"],
    [2, "failures", () => CheckFailure, "list"],
  ],
);

export interface CallRequest {
  readonly tok: string;
  readonly args: wire.PropertyMap;
  readonly argDependencies: Readonly<Record<string, UrnList>>;
  readonly project: string;
  readonly stack: string;
  readonly config: Readonly<Record<string, string>>;
  readonly configSecretKeys: readonly string[];
  readonly dryRun: boolean;
  readonly parallel: number;
  readonly monitorEndpoint: string;
  readonly organization: string;
  readonly acceptsOutputValues: boolean;
}
export interface CallRequestInit {
  readonly tok?: string;
  readonly args?: wire.PropertyMap;
  readonly argDependencies?: Readonly<Record<string, UrnListInit>>;
  readonly project?: string;
  readonly stack?: string;
  readonly config?: Readonly<Record<string, string>>;
  readonly configSecretKeys?: readonly string[];
  readonly dryRun?: boolean;
  readonly parallel?: number;
  readonly monitorEndpoint?: string;
  readonly organization?: string;
  readonly acceptsOutputValues?: boolean;
}
export const CallRequest: wire.MessageType<CallRequest, CallRequestInit> = wire.message("pulumirpc.CallRequest", [
  [1, "tok", "string"],
  [2, "args", "struct"],
  [3, "argDependencies", () => UrnList, "map"],
  [6, "project", "string"],
  [7, "stack", "string"],
  [8, "config", "string", "map"],
  [9, "configSecretKeys", "string", "list"],
  [10, "dryRun", "bool"],
  [11, "parallel", "int32"],
  [12, "monitorEndpoint", "string"],
  [14, "organization", "string"],
  [17, "acceptsOutputValues", "bool"],
]);

export interface CheckRequest {
  readonly urn: string;
  readonly olds: wire.PropertyMap;
  readonly news: wire.PropertyMap;
  readonly randomSeed: Uint8Array;
  readonly name: string;
  readonly type: string;
  readonly autonaming?: Autonaming;
  readonly oldOutputs?: wire.PropertyMap;
}
export interface CheckRequestInit {
  readonly urn?: string;
  readonly olds?: wire.PropertyMap;
  readonly news?: wire.PropertyMap;
  readonly randomSeed?: Uint8Array;
  readonly name?: string;
  readonly type?: string;
  readonly autonaming?: AutonamingInit;
  readonly oldOutputs?: wire.PropertyMap;
}
export const CheckRequest: wire.MessageType<CheckRequest, CheckRequestInit> = wire.message("pulumirpc.CheckRequest", [
  [1, "urn", "string"],
  [2, "olds", "struct"],
  [3, "news", "struct"],
  [5, "randomSeed", "bytes"],
  [6, "name", "string"],
  [7, "type", "string"],
  [8, "autonaming", () => Autonaming, "optional"],
  [9, "oldOutputs", "struct", "optional"],
]);

export interface Autonaming {
  readonly proposedName: string;
  readonly mode: AutonamingMode;
}
export interface AutonamingInit {
  readonly proposedName?: string;
  readonly mode?: AutonamingMode;
}
export const Autonaming: wire.MessageType<Autonaming, AutonamingInit> = wire.message("pulumirpc.Autonaming", [
  [1, "proposedName", "string"],
  [2, "mode", AutonamingMode],
]);

export interface CheckResponse {
  readonly inputs?: wire.PropertyMap;
  readonly failures: readonly CheckFailure[];
}
export interface CheckResponseInit {
  readonly inputs?: wire.PropertyMap;
  readonly failures?: readonly CheckFailureInit[];
}
export const CheckResponse: wire.MessageType<CheckResponse, CheckResponseInit> = wire.message(
  "pulumirpc.CheckResponse",
  [
    [1, "inputs", "struct", "optional"],
    [2, "failures", () => CheckFailure, "list"],
  ],
);

export interface DiffRequest {
  readonly id: string;
  readonly urn: string;
  readonly olds: wire.PropertyMap;
  readonly news: wire.PropertyMap;
  readonly ignoreChanges: readonly string[];
  readonly oldInputs?: wire.PropertyMap;
  readonly name: string;
  readonly type: string;
}
export interface DiffRequestInit {
  readonly id?: string;
  readonly urn?: string;
  readonly olds?: wire.PropertyMap;
  readonly news?: wire.PropertyMap;
  readonly ignoreChanges?: readonly string[];
  readonly oldInputs?: wire.PropertyMap;
  readonly name?: string;
  readonly type?: string;
}
export const DiffRequest: wire.MessageType<DiffRequest, DiffRequestInit> = wire.message("pulumirpc.DiffRequest", [
  [1, "id", "string"],
  [2, "urn", "string"],
  [3, "olds", "struct"],
  [4, "news", "struct"],
  [5, "ignoreChanges", "string", "list"],
  [6, "oldInputs", "struct", "optional"],
  [7, "name", "string"],
  [8, "type", "string"],
]);

export interface DiffResponse {
  readonly replaces: readonly string[];
  readonly stables: readonly string[];
  readonly deleteBeforeReplace: boolean;
  readonly changes: DiffChanges;
  readonly diffs: readonly string[];
  readonly detailedDiff: Readonly<Record<string, PropertyDiff>>;
  readonly hasDetailedDiff: boolean;
}
export interface DiffResponseInit {
  readonly replaces?: readonly string[];
  readonly stables?: readonly string[];
  readonly deleteBeforeReplace?: boolean;
  readonly changes?: DiffChanges;
  readonly diffs?: readonly string[];
  readonly detailedDiff?: Readonly<Record<string, PropertyDiffInit>>;
  readonly hasDetailedDiff?: boolean;
}
export const DiffResponse: wire.MessageType<DiffResponse, DiffResponseInit> = wire.message("pulumirpc.DiffResponse", [
  [1, "replaces", "string", "list"],
  [2, "stables", "string", "list"],
  [3, "deleteBeforeReplace", "bool"],
  [4, "changes", DiffChanges],
  [5, "diffs", "string", "list"],
  [6, "detailedDiff", () => PropertyDiff, "map"],
  [7, "hasDetailedDiff", "bool"],
]);

export interface PropertyDiff {
  readonly kind: DiffKind;
  readonly inputDiff: boolean;
}
export interface PropertyDiffInit {
  readonly kind?: DiffKind;
  readonly inputDiff?: boolean;
}
export const PropertyDiff: wire.MessageType<PropertyDiff, PropertyDiffInit> = wire.message("pulumirpc.PropertyDiff", [
  [1, "kind", DiffKind],
  [2, "inputDiff", "bool"],
]);

export interface CreateRequest {
  readonly urn: string;
  readonly properties: wire.PropertyMap;
  readonly timeout: number;
  readonly preview: boolean;
  readonly name: string;
  readonly type: string;
  readonly resourceStatusAddress: string;
  readonly resourceStatusToken: string;
}
export interface CreateRequestInit {
  readonly urn?: string;
  readonly properties?: wire.PropertyMap;
  readonly timeout?: number;
  readonly preview?: boolean;
  readonly name?: string;
  readonly type?: string;
  readonly resourceStatusAddress?: string;
  readonly resourceStatusToken?: string;
}
export const CreateRequest: wire.MessageType<CreateRequest, CreateRequestInit> = wire.message(
  "pulumirpc.CreateRequest",
  [
    [1, "urn", "string"],
    [2, "properties", "struct"],
    [3, "timeout", "double"],
    [4, "preview", "bool"],
    [5, "name", "string"],
    [6, "type", "string"],
    [7, "resourceStatusAddress", "string"],
    [8, "resourceStatusToken", "string"],
  ],
);

export interface CreateResponse {
  readonly id: string;
  readonly properties: wire.PropertyMap;
  readonly refreshBeforeUpdate: boolean;
}
export interface CreateResponseInit {
  readonly id?: string;
  readonly properties?: wire.PropertyMap;
  readonly refreshBeforeUpdate?: boolean;
}
export const CreateResponse: wire.MessageType<CreateResponse, CreateResponseInit> = wire.message(
  "pulumirpc.CreateResponse",
  [
    [1, "id", "string"],
    [2, "properties", "struct"],
    [3, "refreshBeforeUpdate", "bool"],
  ],
);

export interface ReadRequest {
  readonly id: string;
  readonly urn: string;
  readonly properties: wire.PropertyMap;
  readonly inputs?: wire.PropertyMap;
  readonly name: string;
  readonly type: string;
  readonly resourceStatusAddress: string;
  readonly resourceStatusToken: string;
  readonly oldViews: readonly View[];
  readonly timeout: number;
}
export interface ReadRequestInit {
  readonly id?: string;
  readonly urn?: string;
  readonly properties?: wire.PropertyMap;
  readonly inputs?: wire.PropertyMap;
  readonly name?: string;
  readonly type?: string;
  readonly resourceStatusAddress?: string;
  readonly resourceStatusToken?: string;
  readonly oldViews?: readonly ViewInit[];
  readonly timeout?: number;
}
export const ReadRequest: wire.MessageType<ReadRequest, ReadRequestInit> = wire.message("pulumirpc.ReadRequest", [
  [1, "id", "string"],
  [2, "urn", "string"],
  [3, "properties", "struct"],
  [4, "inputs", "struct", "optional"],
  [5, "name", "string"],
  [6, "type", "string"],
  [7, "resourceStatusAddress", "string"],
  [8, "resourceStatusToken", "string"],
  [9, "oldViews", () => View, "list"],
  [10, "timeout", "double"],
]);

export interface ReadResponse {
  readonly id: string;
  readonly properties: wire.PropertyMap;
  readonly inputs?: wire.PropertyMap;
  readonly refreshBeforeUpdate: boolean;
}
export interface ReadResponseInit {
  readonly id?: string;
  readonly properties?: wire.PropertyMap;
  readonly inputs?: wire.PropertyMap;
  readonly refreshBeforeUpdate?: boolean;
}
export const ReadResponse: wire.MessageType<ReadResponse, ReadResponseInit> = wire.message("pulumirpc.ReadResponse", [
  [1, "id", "string"],
  [2, "properties", "struct"],
  [3, "inputs", "struct", "optional"],
  [4, "refreshBeforeUpdate", "bool"],
]);

export interface UpdateRequest {
  readonly id: string;
  readonly urn: string;
  readonly olds: wire.PropertyMap;
  readonly news: wire.PropertyMap;
  readonly timeout: number;
  readonly ignoreChanges: readonly string[];
  readonly preview: boolean;
  readonly oldInputs?: wire.PropertyMap;
  readonly name: string;
  readonly type: string;
  readonly resourceStatusAddress: string;
  readonly resourceStatusToken: string;
  readonly oldViews: readonly View[];
}
export interface UpdateRequestInit {
  readonly id?: string;
  readonly urn?: string;
  readonly olds?: wire.PropertyMap;
  readonly news?: wire.PropertyMap;
  readonly timeout?: number;
  readonly ignoreChanges?: readonly string[];
  readonly preview?: boolean;
  readonly oldInputs?: wire.PropertyMap;
  readonly name?: string;
  readonly type?: string;
  readonly resourceStatusAddress?: string;
  readonly resourceStatusToken?: string;
  readonly oldViews?: readonly ViewInit[];
}
export const UpdateRequest: wire.MessageType<UpdateRequest, UpdateRequestInit> = wire.message(
  "pulumirpc.UpdateRequest",
  [
    [1, "id", "string"],
    [2, "urn", "string"],
    [3, "olds", "struct"],
    [4, "news", "struct"],
    [5, "timeout", "double"],
    [6, "ignoreChanges", "string", "list"],
    [7, "preview", "bool"],
    [8, "oldInputs", "struct", "optional"],
    [9, "name", "string"],
    [10, "type", "string"],
    [11, "resourceStatusAddress", "string"],
    [12, "resourceStatusToken", "string"],
    [13, "oldViews", () => View, "list"],
  ],
);

export interface UpdateResponse {
  readonly properties: wire.PropertyMap;
  readonly refreshBeforeUpdate: boolean;
}
export interface UpdateResponseInit {
  readonly properties?: wire.PropertyMap;
  readonly refreshBeforeUpdate?: boolean;
}
export const UpdateResponse: wire.MessageType<UpdateResponse, UpdateResponseInit> = wire.message(
  "pulumirpc.UpdateResponse",
  [
    [1, "properties", "struct"],
    [2, "refreshBeforeUpdate", "bool"],
  ],
);

export interface DeleteRequest {
  readonly id: string;
  readonly urn: string;
  readonly properties: wire.PropertyMap;
  readonly timeout: number;
  readonly oldInputs?: wire.PropertyMap;
  readonly name: string;
  readonly type: string;
  readonly resourceStatusAddress: string;
  readonly resourceStatusToken: string;
  readonly oldViews: readonly View[];
}
export interface DeleteRequestInit {
  readonly id?: string;
  readonly urn?: string;
  readonly properties?: wire.PropertyMap;
  readonly timeout?: number;
  readonly oldInputs?: wire.PropertyMap;
  readonly name?: string;
  readonly type?: string;
  readonly resourceStatusAddress?: string;
  readonly resourceStatusToken?: string;
  readonly oldViews?: readonly ViewInit[];
}
export const DeleteRequest: wire.MessageType<DeleteRequest, DeleteRequestInit> = wire.message(
  "pulumirpc.DeleteRequest",
  [
    [1, "id", "string"],
    [2, "urn", "string"],
    [3, "properties", "struct"],
    [4, "timeout", "double"],
    [5, "oldInputs", "struct", "optional"],
    [6, "name", "string"],
    [7, "type", "string"],
    [8, "resourceStatusAddress", "string"],
    [9, "resourceStatusToken", "string"],
    [10, "oldViews", () => View, "list"],
  ],
);

export interface View {
  readonly type: string;
  readonly name: string;
  readonly parentType: string;
  readonly parentName: string;
  readonly inputs: wire.PropertyMap;
  readonly outputs: wire.PropertyMap;
}
export interface ViewInit {
  readonly type?: string;
  readonly name?: string;
  readonly parentType?: string;
  readonly parentName?: string;
  readonly inputs?: wire.PropertyMap;
  readonly outputs?: wire.PropertyMap;
}
export const View: wire.MessageType<View, ViewInit> = wire.message("pulumirpc.View", [
  [1, "type", "string"],
  [2, "name", "string"],
  [3, "parentType", "string"],
  [4, "parentName", "string"],
  [5, "inputs", "struct"],
  [6, "outputs", "struct"],
]);

export interface ConstructRequest {
  readonly project: string;
  readonly stack: string;
  readonly config: Readonly<Record<string, string>>;
  readonly dryRun: boolean;
  readonly parallel: number;
  readonly monitorEndpoint: string;
  readonly type: string;
  readonly name: string;
  readonly parent: string;
  readonly inputs: wire.PropertyMap;
  readonly inputDependencies: Readonly<Record<string, UrnList>>;
  readonly protect?: boolean;
  readonly providers: Readonly<Record<string, string>>;
  readonly dependencies: readonly string[];
  readonly configSecretKeys: readonly string[];
  readonly organization: string;
  readonly additionalSecretOutputs: readonly string[];
  readonly customTimeouts?: CustomTimeouts;
  readonly deletedWith: string;
  readonly deleteBeforeReplace?: boolean;
  readonly ignoreChanges: readonly string[];
  readonly replaceOnChanges: readonly string[];
  readonly retainOnDelete?: boolean;
  readonly acceptsOutputValues: boolean;
  readonly resourceHooks?: HookBindings;
  readonly replaceWith: readonly string[];
  readonly aliases: readonly Alias[];
  readonly replacementTrigger?: wire.PropertyValue;
}
export interface ConstructRequestInit {
  readonly project?: string;
  readonly stack?: string;
  readonly config?: Readonly<Record<string, string>>;
  readonly dryRun?: boolean;
  readonly parallel?: number;
  readonly monitorEndpoint?: string;
  readonly type?: string;
  readonly name?: string;
  readonly parent?: string;
  readonly inputs?: wire.PropertyMap;
  readonly inputDependencies?: Readonly<Record<string, UrnListInit>>;
  readonly protect?: boolean;
  readonly providers?: Readonly<Record<string, string>>;
  readonly dependencies?: readonly string[];
  readonly configSecretKeys?: readonly string[];
  readonly organization?: string;
  readonly additionalSecretOutputs?: readonly string[];
  readonly customTimeouts?: CustomTimeoutsInit;
  readonly deletedWith?: string;
  readonly deleteBeforeReplace?: boolean;
  readonly ignoreChanges?: readonly string[];
  readonly replaceOnChanges?: readonly string[];
  readonly retainOnDelete?: boolean;
  readonly acceptsOutputValues?: boolean;
  readonly resourceHooks?: HookBindingsInit;
  readonly replaceWith?: readonly string[];
  readonly aliases?: readonly AliasInit[];
  readonly replacementTrigger?: wire.PropertyValue;
}
export const ConstructRequest: wire.MessageType<ConstructRequest, ConstructRequestInit> = wire.message(
  "pulumirpc.ConstructRequest",
  [
    [1, "project", "string"],
    [2, "stack", "string"],
    [3, "config", "string", "map"],
    [4, "dryRun", "bool"],
    [5, "parallel", "int32"],
    [6, "monitorEndpoint", "string"],
    [7, "type", "string"],
    [8, "name", "string"],
    [9, "parent", "string"],
    [10, "inputs", "struct"],
    [11, "inputDependencies", () => UrnList, "map"],
    [12, "protect", "bool", "optional"],
    [13, "providers", "string", "map"],
    [15, "dependencies", "string", "list"],
    [16, "configSecretKeys", "string", "list"],
    [17, "organization", "string"],
    [18, "additionalSecretOutputs", "string", "list"],
    [19, "customTimeouts", () => CustomTimeouts, "optional"],
    [20, "deletedWith", "string"],
    [21, "deleteBeforeReplace", "bool", "optional"],
    [22, "ignoreChanges", "string", "list"],
    [23, "replaceOnChanges", "string", "list"],
    [24, "retainOnDelete", "bool", "optional"],
    [25, "acceptsOutputValues", "bool"],
    [26, "resourceHooks", () => HookBindings, "optional"],
    [28, "replaceWith", "string", "list"],
    [29, "aliases", () => Alias, "list"],
    [30, "replacementTrigger", "value", "optional"],
  ],
);

export interface ConstructResponse {
  readonly urn: string;
  readonly state: wire.PropertyMap;
  readonly stateDependencies: Readonly<Record<string, UrnList>>;
}
export interface ConstructResponseInit {
  readonly urn?: string;
  readonly state?: wire.PropertyMap;
  readonly stateDependencies?: Readonly<Record<string, UrnListInit>>;
}
export const ConstructResponse: wire.MessageType<ConstructResponse, ConstructResponseInit> = wire.message(
  "pulumirpc.ConstructResponse",
  [
    [1, "urn", "string"],
    [2, "state", "struct"],
    [3, "stateDependencies", () => UrnList, "map"],
  ],
);

export interface PublishViewStepsRequest {
  readonly token: string;
  readonly steps: readonly ViewStep[];
}
export interface PublishViewStepsRequestInit {
  readonly token?: string;
  readonly steps?: readonly ViewStepInit[];
}
export const PublishViewStepsRequest: wire.MessageType<PublishViewStepsRequest, PublishViewStepsRequestInit> =
  wire.message("pulumirpc.PublishViewStepsRequest", [
    [1, "token", "string"],
    [2, "steps", () => ViewStep, "list"],
  ]);

export interface ViewStep {
  readonly status: ViewStatus;
  readonly error: string;
  readonly op: ViewOp;
  readonly type: string;
  readonly name: string;
  readonly old?: View;
  readonly new?: View;
  readonly keys: readonly string[];
  readonly diffs: readonly string[];
  readonly detailedDiff: Readonly<Record<string, PropertyDiff>>;
  readonly hasDetailedDiff: boolean;
}
export interface ViewStepInit {
  readonly status?: ViewStatus;
  readonly error?: string;
  readonly op?: ViewOp;
  readonly type?: string;
  readonly name?: string;
  readonly old?: ViewInit;
  readonly new?: ViewInit;
  readonly keys?: readonly string[];
  readonly diffs?: readonly string[];
  readonly detailedDiff?: Readonly<Record<string, PropertyDiffInit>>;
  readonly hasDetailedDiff?: boolean;
}
export const ViewStep: wire.MessageType<ViewStep, ViewStepInit> = wire.message("pulumirpc.ViewStep", [
  [1, "status", ViewStatus],
  [2, "error", "string"],
  [3, "op", ViewOp],
  [4, "type", "string"],
  [5, "name", "string"],
  [6, "old", () => View, "optional"],
  [7, "new", () => View, "optional"],
  [8, "keys", "string", "list"],
  [9, "diffs", "string", "list"],
  [10, "detailedDiff", () => PropertyDiff, "map"],
  [11, "hasDetailedDiff", "bool"],
]);

export const Analyzer = {
  analyze: wire.method("unary", "/pulumirpc.Analyzer/Analyze", AnalyzeRequest, AnalyzeResponse),
  analyzeStack: wire.method("unary", "/pulumirpc.Analyzer/AnalyzeStack", AnalyzeStackRequest, AnalyzeResponse),
  remediate: wire.method("unary", "/pulumirpc.Analyzer/Remediate", AnalyzeRequest, RemediateResponse),
  getAnalyzerInfo: wire.method("unary", "/pulumirpc.Analyzer/GetAnalyzerInfo", wire.Empty, AnalyzerInfo),
  getPluginInfo: wire.method("unary", "/pulumirpc.Analyzer/GetPluginInfo", wire.Empty, PluginInfo),
  configure: wire.method("unary", "/pulumirpc.Analyzer/Configure", ConfigureAnalyzerRequest, wire.Empty),
  handshake: wire.method("unary", "/pulumirpc.Analyzer/Handshake", AnalyzerHandshakeRequest, wire.Empty),
  configureStack: wire.method("unary", "/pulumirpc.Analyzer/ConfigureStack", AnalyzerStackConfigureRequest, wire.Empty),
  cancel: wire.method("unary", "/pulumirpc.Analyzer/Cancel", wire.Empty, wire.Empty),
};

export const Engine = {
  log: wire.method("unary", "/pulumirpc.Engine/Log", LogRequest, wire.Empty),
  getRootResource: wire.method("unary", "/pulumirpc.Engine/GetRootResource", wire.Empty, RootResource),
  setRootResource: wire.method("unary", "/pulumirpc.Engine/SetRootResource", RootResource, wire.Empty),
  requirePulumiVersion: wire.method(
    "unary",
    "/pulumirpc.Engine/RequirePulumiVersion",
    RequirePulumiVersionRequest,
    wire.Empty,
  ),
};

export const Events = {
  streamEvents: wire.method("clientStream", "/pulumirpc.Events/StreamEvents", EventRequest, wire.Empty),
};

export const LanguageRuntime = {
  handshake: wire.method("unary", "/pulumirpc.LanguageRuntime/Handshake", LanguageHandshakeRequest, wire.Empty),
  getRequiredPlugins: wire.method(
    "unary",
    "/pulumirpc.LanguageRuntime/GetRequiredPlugins",
    GetRequiredPluginsRequest,
    GetRequiredPluginsResponse,
  ),
  getRequiredPackages: wire.method(
    "unary",
    "/pulumirpc.LanguageRuntime/GetRequiredPackages",
    GetRequiredPackagesRequest,
    GetRequiredPackagesResponse,
  ),
  run: wire.method("unary", "/pulumirpc.LanguageRuntime/Run", RunRequest, RunResponse),
  getPluginInfo: wire.method("unary", "/pulumirpc.LanguageRuntime/GetPluginInfo", wire.Empty, PluginInfo),
  installDependencies: wire.method(
    "serverStream",
    "/pulumirpc.LanguageRuntime/InstallDependencies",
    InstallDependenciesRequest,
    InstallDependenciesResponse,
  ),
  runtimeOptionsPrompts: wire.method(
    "unary",
    "/pulumirpc.LanguageRuntime/RuntimeOptionsPrompts",
    RuntimeOptionsRequest,
    wire.Empty,
  ),
  about: wire.method("unary", "/pulumirpc.LanguageRuntime/About", AboutRequest, AboutResponse),
  getProgramDependencies: wire.method(
    "unary",
    "/pulumirpc.LanguageRuntime/GetProgramDependencies",
    GetProgramDependenciesRequest,
    GetProgramDependenciesResponse,
  ),
  runPlugin: wire.method("serverStream", "/pulumirpc.LanguageRuntime/RunPlugin", RunPluginRequest, RunPluginResponse),
  generatePackage: wire.method(
    "unary",
    "/pulumirpc.LanguageRuntime/GeneratePackage",
    GeneratePackageRequest,
    wire.Empty,
  ),
  link: wire.method("unary", "/pulumirpc.LanguageRuntime/Link", LinkRequest, LinkResponse),
  cancel: wire.method("unary", "/pulumirpc.LanguageRuntime/Cancel", wire.Empty, wire.Empty),
};

export const Loader = {
  getSchema: wire.method("unary", "/codegen.Loader/GetSchema", LoadSchemaRequest, LoadSchemaResponse),
};

export const ResourceMonitor = {
  getDeploymentInfo: wire.method("unary", "/pulumirpc.ResourceMonitor/GetDeploymentInfo", wire.Empty, DeploymentInfo),
  supportsFeature: wire.method(
    "unary",
    "/pulumirpc.ResourceMonitor/SupportsFeature",
    SupportsFeatureRequest,
    SupportsFeatureResponse,
  ),
  invoke: wire.method("unary", "/pulumirpc.ResourceMonitor/Invoke", ResourceInvokeRequest, ResourceInvokeResponse),
  call: wire.method("unary", "/pulumirpc.ResourceMonitor/Call", ResourceCallRequest, CallResponse),
  readResource: wire.method(
    "unary",
    "/pulumirpc.ResourceMonitor/ReadResource",
    ReadResourceRequest,
    ReadResourceResponse,
  ),
  existsResource: wire.method(
    "unary",
    "/pulumirpc.ResourceMonitor/ExistsResource",
    ExistsResourceRequest,
    ExistsResourceResponse,
  ),
  registerResource: wire.method(
    "unary",
    "/pulumirpc.ResourceMonitor/RegisterResource",
    RegisterResourceRequest,
    RegisterResourceResponse,
  ),
  registerResourceOutputs: wire.method(
    "unary",
    "/pulumirpc.ResourceMonitor/RegisterResourceOutputs",
    RegisterResourceOutputsRequest,
    wire.Empty,
  ),
  registerStackTransform: wire.method(
    "unary",
    "/pulumirpc.ResourceMonitor/RegisterStackTransform",
    Callback,
    wire.Empty,
  ),
  registerStackInvokeTransform: wire.method(
    "unary",
    "/pulumirpc.ResourceMonitor/RegisterStackInvokeTransform",
    Callback,
    wire.Empty,
  ),
  registerResourceHook: wire.method(
    "unary",
    "/pulumirpc.ResourceMonitor/RegisterResourceHook",
    RegisterResourceHookRequest,
    wire.Empty,
  ),
  registerErrorHook: wire.method(
    "unary",
    "/pulumirpc.ResourceMonitor/RegisterErrorHook",
    RegisterErrorHookRequest,
    wire.Empty,
  ),
  registerPackage: wire.method(
    "unary",
    "/pulumirpc.ResourceMonitor/RegisterPackage",
    RegisterPackageRequest,
    RegisterPackageResponse,
  ),
  signalAndWaitForShutdown: wire.method(
    "unary",
    "/pulumirpc.ResourceMonitor/SignalAndWaitForShutdown",
    wire.Empty,
    wire.Empty,
  ),
};

export const Callbacks = {
  invoke: wire.method("unary", "/pulumirpc.Callbacks/Invoke", CallbackInvokeRequest, CallbackInvokeResponse),
};

export const ResourceProvider = {
  handshake: wire.method(
    "unary",
    "/pulumirpc.ResourceProvider/Handshake",
    ProviderHandshakeRequest,
    ProviderHandshakeResponse,
  ),
  parameterize: wire.method(
    "unary",
    "/pulumirpc.ResourceProvider/Parameterize",
    ParameterizeRequest,
    ParameterizeResponse,
  ),
  getSchema: wire.method("unary", "/pulumirpc.ResourceProvider/GetSchema", GetSchemaRequest, GetSchemaResponse),
  checkConfig: wire.method("unary", "/pulumirpc.ResourceProvider/CheckConfig", CheckRequest, CheckResponse),
  diffConfig: wire.method("unary", "/pulumirpc.ResourceProvider/DiffConfig", DiffRequest, DiffResponse),
  configure: wire.method("unary", "/pulumirpc.ResourceProvider/Configure", ConfigureRequest, ConfigureResponse),
  invoke: wire.method("unary", "/pulumirpc.ResourceProvider/Invoke", InvokeRequest, InvokeResponse),
  call: wire.method("unary", "/pulumirpc.ResourceProvider/Call", CallRequest, CallResponse),
  check: wire.method("unary", "/pulumirpc.ResourceProvider/Check", CheckRequest, CheckResponse),
  diff: wire.method("unary", "/pulumirpc.ResourceProvider/Diff", DiffRequest, DiffResponse),
  create: wire.method("unary", "/pulumirpc.ResourceProvider/Create", CreateRequest, CreateResponse),
  read: wire.method("unary", "/pulumirpc.ResourceProvider/Read", ReadRequest, ReadResponse),
  update: wire.method("unary", "/pulumirpc.ResourceProvider/Update", UpdateRequest, UpdateResponse),
  delete: wire.method("unary", "/pulumirpc.ResourceProvider/Delete", DeleteRequest, wire.Empty),
  construct: wire.method("unary", "/pulumirpc.ResourceProvider/Construct", ConstructRequest, ConstructResponse),
  cancel: wire.method("unary", "/pulumirpc.ResourceProvider/Cancel", wire.Empty, wire.Empty),
  getPluginInfo: wire.method("unary", "/pulumirpc.ResourceProvider/GetPluginInfo", wire.Empty, PluginInfo),
  attach: wire.method("unary", "/pulumirpc.ResourceProvider/Attach", PluginAttach, wire.Empty),
};

export const ResourceStatus = {
  publishViewSteps: wire.method(
    "unary",
    "/pulumirpc.ResourceStatus/PublishViewSteps",
    PublishViewStepsRequest,
    wire.Empty,
  ),
};
