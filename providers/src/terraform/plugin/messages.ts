// Generated from the .proto files by `npm run generate`. Do not edit.
import * as wire from "@purlin/protocol/wire";

export const Severity = ["unset", "error", "warning"] as const;
export type Severity = (typeof Severity)[number];

export const Nesting = ["unset", "single", "list", "set", "map", "group"] as const;
export type Nesting = (typeof Nesting)[number];

export interface Nothing {}
export interface NothingInit {}
export const Nothing: wire.MessageType<Nothing, NothingInit> = wire.message("terraform.Nothing", []);

export interface Encoded {
  readonly msgpack: Uint8Array;
  readonly json: Uint8Array;
}
export interface EncodedInit {
  readonly msgpack?: Uint8Array;
  readonly json?: Uint8Array;
}
export const Encoded: wire.MessageType<Encoded, EncodedInit> = wire.message("terraform.Encoded", [
  [1, "msgpack", "bytes"],
  [2, "json", "bytes"],
]);

export interface Identity {
  readonly values?: Encoded;
}
export interface IdentityInit {
  readonly values?: EncodedInit;
}
export const Identity: wire.MessageType<Identity, IdentityInit> = wire.message("terraform.Identity", [
  [1, "values", () => Encoded, "optional"],
]);

export interface PathStep {
  readonly attribute?: string;
  readonly key?: string;
  readonly index?: number;
}
export interface PathStepInit {
  readonly attribute?: string;
  readonly key?: string;
  readonly index?: number;
}
export const PathStep: wire.MessageType<PathStep, PathStepInit> = wire.message("terraform.PathStep", [
  [1, "attribute", "string", "optional"],
  [2, "key", "string", "optional"],
  [3, "index", "int64", "optional"],
]);

export interface ValuePath {
  readonly steps: readonly PathStep[];
}
export interface ValuePathInit {
  readonly steps?: readonly PathStepInit[];
}
export const ValuePath: wire.MessageType<ValuePath, ValuePathInit> = wire.message("terraform.ValuePath", [
  [1, "steps", () => PathStep, "list"],
]);

export interface Diagnostic {
  readonly severity: Severity;
  readonly summary: string;
  readonly detail: string;
  readonly path?: ValuePath;
}
export interface DiagnosticInit {
  readonly severity?: Severity;
  readonly summary?: string;
  readonly detail?: string;
  readonly path?: ValuePathInit;
}
export const Diagnostic: wire.MessageType<Diagnostic, DiagnosticInit> = wire.message("terraform.Diagnostic", [
  [1, "severity", Severity],
  [2, "summary", "string"],
  [3, "detail", "string"],
  [4, "path", () => ValuePath, "optional"],
]);

export interface ClientAbilities {
  readonly writeOnly: boolean;
}
export interface ClientAbilitiesInit {
  readonly writeOnly?: boolean;
}
export const ClientAbilities: wire.MessageType<ClientAbilities, ClientAbilitiesInit> = wire.message(
  "terraform.ClientAbilities",
  [[2, "writeOnly", "bool"]],
);

export interface ServerAbilities {
  readonly plansDeletes: boolean;
  readonly startsWithoutSchemaCall: boolean;
}
export interface ServerAbilitiesInit {
  readonly plansDeletes?: boolean;
  readonly startsWithoutSchemaCall?: boolean;
}
export const ServerAbilities: wire.MessageType<ServerAbilities, ServerAbilitiesInit> = wire.message(
  "terraform.ServerAbilities",
  [
    [1, "plansDeletes", "bool"],
    [2, "startsWithoutSchemaCall", "bool"],
  ],
);

export interface SchemaReply {
  readonly provider: Uint8Array;
  readonly resources: Readonly<Record<string, Uint8Array>>;
  readonly dataSources: Readonly<Record<string, Uint8Array>>;
  readonly diagnostics: readonly Diagnostic[];
  readonly providerMeta?: Uint8Array;
  readonly abilities?: ServerAbilities;
}
export interface SchemaReplyInit {
  readonly provider?: Uint8Array;
  readonly resources?: Readonly<Record<string, Uint8Array>>;
  readonly dataSources?: Readonly<Record<string, Uint8Array>>;
  readonly diagnostics?: readonly DiagnosticInit[];
  readonly providerMeta?: Uint8Array;
  readonly abilities?: ServerAbilitiesInit;
}
export const SchemaReply: wire.MessageType<SchemaReply, SchemaReplyInit> = wire.message("terraform.SchemaReply", [
  [1, "provider", "bytes"],
  [2, "resources", "bytes", "map"],
  [3, "dataSources", "bytes", "map"],
  [4, "diagnostics", () => Diagnostic, "list"],
  [5, "providerMeta", "bytes", "optional"],
  [6, "abilities", () => ServerAbilities, "optional"],
]);

export interface IdentityAttribute {
  readonly name: string;
  readonly type: string;
}
export interface IdentityAttributeInit {
  readonly name?: string;
  readonly type?: string;
}
export const IdentityAttribute: wire.MessageType<IdentityAttribute, IdentityAttributeInit> = wire.message(
  "terraform.IdentityAttribute",
  [
    [1, "name", "string"],
    [2, "type", "string"],
  ],
);

export interface IdentitySchema {
  readonly version: number;
  readonly attributes: readonly IdentityAttribute[];
}
export interface IdentitySchemaInit {
  readonly version?: number;
  readonly attributes?: readonly IdentityAttributeInit[];
}
export const IdentitySchema: wire.MessageType<IdentitySchema, IdentitySchemaInit> = wire.message(
  "terraform.IdentitySchema",
  [
    [1, "version", "int64"],
    [2, "attributes", () => IdentityAttribute, "list"],
  ],
);

export interface IdentitySchemasReply {
  readonly resources: Readonly<Record<string, IdentitySchema>>;
  readonly diagnostics: readonly Diagnostic[];
}
export interface IdentitySchemasReplyInit {
  readonly resources?: Readonly<Record<string, IdentitySchemaInit>>;
  readonly diagnostics?: readonly DiagnosticInit[];
}
export const IdentitySchemasReply: wire.MessageType<IdentitySchemasReply, IdentitySchemasReplyInit> = wire.message(
  "terraform.IdentitySchemasReply",
  [
    [1, "resources", () => IdentitySchema, "map"],
    [2, "diagnostics", () => Diagnostic, "list"],
  ],
);

export interface Verdict {
  readonly diagnostics: readonly Diagnostic[];
}
export interface VerdictInit {
  readonly diagnostics?: readonly DiagnosticInit[];
}
export const Verdict: wire.MessageType<Verdict, VerdictInit> = wire.message("terraform.Verdict", [
  [1, "diagnostics", () => Diagnostic, "list"],
]);

export interface ValidateSettingsRequest {
  readonly config?: Encoded;
}
export interface ValidateSettingsRequestInit {
  readonly config?: EncodedInit;
}
export const ValidateSettingsRequest: wire.MessageType<ValidateSettingsRequest, ValidateSettingsRequestInit> =
  wire.message("terraform.ValidateSettingsRequest", [[1, "config", () => Encoded, "optional"]]);

export interface ValidateSettingsReply {
  readonly diagnostics: readonly Diagnostic[];
}
export interface ValidateSettingsReplyInit {
  readonly diagnostics?: readonly DiagnosticInit[];
}
export const ValidateSettingsReply: wire.MessageType<ValidateSettingsReply, ValidateSettingsReplyInit> = wire.message(
  "terraform.ValidateSettingsReply",
  [[2, "diagnostics", () => Diagnostic, "list"]],
);

export interface ConfigureRequest {
  readonly terraformVersion: string;
  readonly config?: Encoded;
  readonly abilities?: ClientAbilities;
}
export interface ConfigureRequestInit {
  readonly terraformVersion?: string;
  readonly config?: EncodedInit;
  readonly abilities?: ClientAbilitiesInit;
}
export const ConfigureRequest: wire.MessageType<ConfigureRequest, ConfigureRequestInit> = wire.message(
  "terraform.ConfigureRequest",
  [
    [1, "terraformVersion", "string"],
    [2, "config", () => Encoded, "optional"],
    [3, "abilities", () => ClientAbilities, "optional"],
  ],
);

export interface ValidateRequest {
  readonly type: string;
  readonly config?: Encoded;
  readonly abilities?: ClientAbilities;
}
export interface ValidateRequestInit {
  readonly type?: string;
  readonly config?: EncodedInit;
  readonly abilities?: ClientAbilitiesInit;
}
export const ValidateRequest: wire.MessageType<ValidateRequest, ValidateRequestInit> = wire.message(
  "terraform.ValidateRequest",
  [
    [1, "type", "string"],
    [2, "config", () => Encoded, "optional"],
    [3, "abilities", () => ClientAbilities, "optional"],
  ],
);

export interface StoredState {
  readonly json: Uint8Array;
}
export interface StoredStateInit {
  readonly json?: Uint8Array;
}
export const StoredState: wire.MessageType<StoredState, StoredStateInit> = wire.message("terraform.StoredState", [
  [1, "json", "bytes"],
]);

export interface UpgradeRequest {
  readonly type: string;
  readonly version: number;
  readonly state?: StoredState;
}
export interface UpgradeRequestInit {
  readonly type?: string;
  readonly version?: number;
  readonly state?: StoredStateInit;
}
export const UpgradeRequest: wire.MessageType<UpgradeRequest, UpgradeRequestInit> = wire.message(
  "terraform.UpgradeRequest",
  [
    [1, "type", "string"],
    [2, "version", "int64"],
    [3, "state", () => StoredState, "optional"],
  ],
);

export interface StateReply {
  readonly state?: Encoded;
  readonly diagnostics: readonly Diagnostic[];
}
export interface StateReplyInit {
  readonly state?: EncodedInit;
  readonly diagnostics?: readonly DiagnosticInit[];
}
export const StateReply: wire.MessageType<StateReply, StateReplyInit> = wire.message("terraform.StateReply", [
  [1, "state", () => Encoded, "optional"],
  [2, "diagnostics", () => Diagnostic, "list"],
]);

export interface IdentityReply {
  readonly identity?: Identity;
  readonly diagnostics: readonly Diagnostic[];
}
export interface IdentityReplyInit {
  readonly identity?: IdentityInit;
  readonly diagnostics?: readonly DiagnosticInit[];
}
export const IdentityReply: wire.MessageType<IdentityReply, IdentityReplyInit> = wire.message(
  "terraform.IdentityReply",
  [
    [1, "identity", () => Identity, "optional"],
    [2, "diagnostics", () => Diagnostic, "list"],
  ],
);

export interface ReadRequest {
  readonly type: string;
  readonly state?: Encoded;
  readonly private: Uint8Array;
  readonly providerMeta?: Encoded;
  readonly abilities?: ClientAbilities;
  readonly identity?: Identity;
}
export interface ReadRequestInit {
  readonly type?: string;
  readonly state?: EncodedInit;
  readonly private?: Uint8Array;
  readonly providerMeta?: EncodedInit;
  readonly abilities?: ClientAbilitiesInit;
  readonly identity?: IdentityInit;
}
export const ReadRequest: wire.MessageType<ReadRequest, ReadRequestInit> = wire.message("terraform.ReadRequest", [
  [1, "type", "string"],
  [2, "state", () => Encoded, "optional"],
  [3, "private", "bytes"],
  [4, "providerMeta", () => Encoded, "optional"],
  [5, "abilities", () => ClientAbilities, "optional"],
  [6, "identity", () => Identity, "optional"],
]);

export interface ReadReply {
  readonly state?: Encoded;
  readonly diagnostics: readonly Diagnostic[];
  readonly private: Uint8Array;
  readonly identity?: Identity;
}
export interface ReadReplyInit {
  readonly state?: EncodedInit;
  readonly diagnostics?: readonly DiagnosticInit[];
  readonly private?: Uint8Array;
  readonly identity?: IdentityInit;
}
export const ReadReply: wire.MessageType<ReadReply, ReadReplyInit> = wire.message("terraform.ReadReply", [
  [1, "state", () => Encoded, "optional"],
  [2, "diagnostics", () => Diagnostic, "list"],
  [3, "private", "bytes"],
  [5, "identity", () => Identity, "optional"],
]);

export interface PlanRequest {
  readonly type: string;
  readonly prior?: Encoded;
  readonly proposed?: Encoded;
  readonly config?: Encoded;
  readonly private: Uint8Array;
  readonly providerMeta?: Encoded;
  readonly abilities?: ClientAbilities;
  readonly identity?: Identity;
}
export interface PlanRequestInit {
  readonly type?: string;
  readonly prior?: EncodedInit;
  readonly proposed?: EncodedInit;
  readonly config?: EncodedInit;
  readonly private?: Uint8Array;
  readonly providerMeta?: EncodedInit;
  readonly abilities?: ClientAbilitiesInit;
  readonly identity?: IdentityInit;
}
export const PlanRequest: wire.MessageType<PlanRequest, PlanRequestInit> = wire.message("terraform.PlanRequest", [
  [1, "type", "string"],
  [2, "prior", () => Encoded, "optional"],
  [3, "proposed", () => Encoded, "optional"],
  [4, "config", () => Encoded, "optional"],
  [5, "private", "bytes"],
  [6, "providerMeta", () => Encoded, "optional"],
  [7, "abilities", () => ClientAbilities, "optional"],
  [8, "identity", () => Identity, "optional"],
]);

export interface PlanReply {
  readonly planned?: Encoded;
  readonly replacePaths: readonly ValuePath[];
  readonly private: Uint8Array;
  readonly diagnostics: readonly Diagnostic[];
  readonly identity?: Identity;
}
export interface PlanReplyInit {
  readonly planned?: EncodedInit;
  readonly replacePaths?: readonly ValuePathInit[];
  readonly private?: Uint8Array;
  readonly diagnostics?: readonly DiagnosticInit[];
  readonly identity?: IdentityInit;
}
export const PlanReply: wire.MessageType<PlanReply, PlanReplyInit> = wire.message("terraform.PlanReply", [
  [1, "planned", () => Encoded, "optional"],
  [2, "replacePaths", () => ValuePath, "list"],
  [3, "private", "bytes"],
  [4, "diagnostics", () => Diagnostic, "list"],
  [7, "identity", () => Identity, "optional"],
]);

export interface ApplyRequest {
  readonly type: string;
  readonly prior?: Encoded;
  readonly planned?: Encoded;
  readonly config?: Encoded;
  readonly private: Uint8Array;
  readonly providerMeta?: Encoded;
  readonly identity?: Identity;
}
export interface ApplyRequestInit {
  readonly type?: string;
  readonly prior?: EncodedInit;
  readonly planned?: EncodedInit;
  readonly config?: EncodedInit;
  readonly private?: Uint8Array;
  readonly providerMeta?: EncodedInit;
  readonly identity?: IdentityInit;
}
export const ApplyRequest: wire.MessageType<ApplyRequest, ApplyRequestInit> = wire.message("terraform.ApplyRequest", [
  [1, "type", "string"],
  [2, "prior", () => Encoded, "optional"],
  [3, "planned", () => Encoded, "optional"],
  [4, "config", () => Encoded, "optional"],
  [5, "private", "bytes"],
  [6, "providerMeta", () => Encoded, "optional"],
  [7, "identity", () => Identity, "optional"],
]);

export interface ApplyReply {
  readonly state?: Encoded;
  readonly private: Uint8Array;
  readonly diagnostics: readonly Diagnostic[];
  readonly identity?: Identity;
}
export interface ApplyReplyInit {
  readonly state?: EncodedInit;
  readonly private?: Uint8Array;
  readonly diagnostics?: readonly DiagnosticInit[];
  readonly identity?: IdentityInit;
}
export const ApplyReply: wire.MessageType<ApplyReply, ApplyReplyInit> = wire.message("terraform.ApplyReply", [
  [1, "state", () => Encoded, "optional"],
  [2, "private", "bytes"],
  [3, "diagnostics", () => Diagnostic, "list"],
  [5, "identity", () => Identity, "optional"],
]);

export interface ImportRequest {
  readonly type: string;
  readonly id: string;
  readonly abilities?: ClientAbilities;
}
export interface ImportRequestInit {
  readonly type?: string;
  readonly id?: string;
  readonly abilities?: ClientAbilitiesInit;
}
export const ImportRequest: wire.MessageType<ImportRequest, ImportRequestInit> = wire.message(
  "terraform.ImportRequest",
  [
    [1, "type", "string"],
    [2, "id", "string"],
    [3, "abilities", () => ClientAbilities, "optional"],
  ],
);

export interface ImportedObject {
  readonly type: string;
  readonly state?: Encoded;
  readonly private: Uint8Array;
  readonly identity?: Identity;
}
export interface ImportedObjectInit {
  readonly type?: string;
  readonly state?: EncodedInit;
  readonly private?: Uint8Array;
  readonly identity?: IdentityInit;
}
export const ImportedObject: wire.MessageType<ImportedObject, ImportedObjectInit> = wire.message(
  "terraform.ImportedObject",
  [
    [1, "type", "string"],
    [2, "state", () => Encoded, "optional"],
    [3, "private", "bytes"],
    [4, "identity", () => Identity, "optional"],
  ],
);

export interface ImportReply {
  readonly objects: readonly ImportedObject[];
  readonly diagnostics: readonly Diagnostic[];
}
export interface ImportReplyInit {
  readonly objects?: readonly ImportedObjectInit[];
  readonly diagnostics?: readonly DiagnosticInit[];
}
export const ImportReply: wire.MessageType<ImportReply, ImportReplyInit> = wire.message("terraform.ImportReply", [
  [1, "objects", () => ImportedObject, "list"],
  [2, "diagnostics", () => Diagnostic, "list"],
]);

export interface ReadDataRequest {
  readonly type: string;
  readonly config?: Encoded;
  readonly providerMeta?: Encoded;
  readonly abilities?: ClientAbilities;
}
export interface ReadDataRequestInit {
  readonly type?: string;
  readonly config?: EncodedInit;
  readonly providerMeta?: EncodedInit;
  readonly abilities?: ClientAbilitiesInit;
}
export const ReadDataRequest: wire.MessageType<ReadDataRequest, ReadDataRequestInit> = wire.message(
  "terraform.ReadDataRequest",
  [
    [1, "type", "string"],
    [2, "config", () => Encoded, "optional"],
    [3, "providerMeta", () => Encoded, "optional"],
    [4, "abilities", () => ClientAbilities, "optional"],
  ],
);

export interface TypeSchema {
  readonly version: number;
  readonly body: Uint8Array;
}
export interface TypeSchemaInit {
  readonly version?: number;
  readonly body?: Uint8Array;
}
export const TypeSchema: wire.MessageType<TypeSchema, TypeSchemaInit> = wire.message("terraform.TypeSchema", [
  [1, "version", "int64"],
  [2, "body", "bytes"],
]);

export interface BlockSchema {
  readonly attributes: readonly Uint8Array[];
  readonly blocks: readonly InnerBlock[];
  readonly description: string;
  readonly deprecated: boolean;
  readonly deprecation: string;
}
export interface BlockSchemaInit {
  readonly attributes?: readonly Uint8Array[];
  readonly blocks?: readonly InnerBlockInit[];
  readonly description?: string;
  readonly deprecated?: boolean;
  readonly deprecation?: string;
}
export const BlockSchema: wire.MessageType<BlockSchema, BlockSchemaInit> = wire.message("terraform.BlockSchema", [
  [2, "attributes", "bytes", "list"],
  [3, "blocks", () => InnerBlock, "list"],
  [4, "description", "string"],
  [6, "deprecated", "bool"],
  [7, "deprecation", "string"],
]);

export interface InnerBlock {
  readonly name: string;
  readonly body: Uint8Array;
  readonly nesting: Nesting;
  readonly minItems: number;
  readonly maxItems: number;
}
export interface InnerBlockInit {
  readonly name?: string;
  readonly body?: Uint8Array;
  readonly nesting?: Nesting;
  readonly minItems?: number;
  readonly maxItems?: number;
}
export const InnerBlock: wire.MessageType<InnerBlock, InnerBlockInit> = wire.message("terraform.InnerBlock", [
  [1, "name", "string"],
  [2, "body", "bytes"],
  [3, "nesting", Nesting],
  [4, "minItems", "int64"],
  [5, "maxItems", "int64"],
]);

export interface Attribute5 {
  readonly name: string;
  readonly type: string;
  readonly description: string;
  readonly required: boolean;
  readonly optional: boolean;
  readonly computed: boolean;
  readonly sensitive: boolean;
  readonly deprecated: boolean;
  readonly writeOnly: boolean;
  readonly deprecation: string;
}
export interface Attribute5Init {
  readonly name?: string;
  readonly type?: string;
  readonly description?: string;
  readonly required?: boolean;
  readonly optional?: boolean;
  readonly computed?: boolean;
  readonly sensitive?: boolean;
  readonly deprecated?: boolean;
  readonly writeOnly?: boolean;
  readonly deprecation?: string;
}
export const Attribute5: wire.MessageType<Attribute5, Attribute5Init> = wire.message("terraform.Attribute5", [
  [1, "name", "string"],
  [2, "type", "string"],
  [3, "description", "string"],
  [4, "required", "bool"],
  [5, "optional", "bool"],
  [6, "computed", "bool"],
  [7, "sensitive", "bool"],
  [9, "deprecated", "bool"],
  [10, "writeOnly", "bool"],
  [11, "deprecation", "string"],
]);

export interface Attribute6 {
  readonly name: string;
  readonly type: string;
  readonly description: string;
  readonly required: boolean;
  readonly optional: boolean;
  readonly computed: boolean;
  readonly sensitive: boolean;
  readonly deprecated: boolean;
  readonly nested?: NestedAttributes;
  readonly writeOnly: boolean;
  readonly deprecation: string;
}
export interface Attribute6Init {
  readonly name?: string;
  readonly type?: string;
  readonly description?: string;
  readonly required?: boolean;
  readonly optional?: boolean;
  readonly computed?: boolean;
  readonly sensitive?: boolean;
  readonly deprecated?: boolean;
  readonly nested?: NestedAttributesInit;
  readonly writeOnly?: boolean;
  readonly deprecation?: string;
}
export const Attribute6: wire.MessageType<Attribute6, Attribute6Init> = wire.message("terraform.Attribute6", [
  [1, "name", "string"],
  [2, "type", "string"],
  [3, "description", "string"],
  [4, "required", "bool"],
  [5, "optional", "bool"],
  [6, "computed", "bool"],
  [7, "sensitive", "bool"],
  [9, "deprecated", "bool"],
  [10, "nested", () => NestedAttributes, "optional"],
  [11, "writeOnly", "bool"],
  [12, "deprecation", "string"],
]);

export interface NestedAttributes {
  readonly attributes: readonly Attribute6[];
  readonly nesting: Nesting;
}
export interface NestedAttributesInit {
  readonly attributes?: readonly Attribute6Init[];
  readonly nesting?: Nesting;
}
export const NestedAttributes: wire.MessageType<NestedAttributes, NestedAttributesInit> = wire.message(
  "terraform.NestedAttributes",
  [
    [1, "attributes", () => Attribute6, "list"],
    [3, "nesting", Nesting],
  ],
);

export interface Printed {
  readonly text: Uint8Array;
}
export interface PrintedInit {
  readonly text?: Uint8Array;
}
export const Printed: wire.MessageType<Printed, PrintedInit> = wire.message("terraform.Printed", [
  [2, "text", "bytes"],
]);

export const Provider = {
  getProviderSchema: wire.method("unary", "/terraform.Provider/GetProviderSchema", Nothing, SchemaReply),
  getResourceIdentitySchemas: wire.method(
    "unary",
    "/terraform.Provider/GetResourceIdentitySchemas",
    Nothing,
    IdentitySchemasReply,
  ),
  validateProviderConfig: wire.method(
    "unary",
    "/terraform.Provider/ValidateProviderConfig",
    ValidateSettingsRequest,
    ValidateSettingsReply,
  ),
  configureProvider: wire.method("unary", "/terraform.Provider/ConfigureProvider", ConfigureRequest, Verdict),
  validateResourceConfig: wire.method("unary", "/terraform.Provider/ValidateResourceConfig", ValidateRequest, Verdict),
  upgradeResourceState: wire.method("unary", "/terraform.Provider/UpgradeResourceState", UpgradeRequest, StateReply),
  upgradeResourceIdentity: wire.method(
    "unary",
    "/terraform.Provider/UpgradeResourceIdentity",
    UpgradeRequest,
    IdentityReply,
  ),
  readResource: wire.method("unary", "/terraform.Provider/ReadResource", ReadRequest, ReadReply),
  planResourceChange: wire.method("unary", "/terraform.Provider/PlanResourceChange", PlanRequest, PlanReply),
  applyResourceChange: wire.method("unary", "/terraform.Provider/ApplyResourceChange", ApplyRequest, ApplyReply),
  importResourceState: wire.method("unary", "/terraform.Provider/ImportResourceState", ImportRequest, ImportReply),
  validateDataResourceConfig: wire.method(
    "unary",
    "/terraform.Provider/ValidateDataResourceConfig",
    ValidateRequest,
    Verdict,
  ),
  readDataSource: wire.method("unary", "/terraform.Provider/ReadDataSource", ReadDataRequest, StateReply),
  stopProvider: wire.method("unary", "/terraform.Provider/StopProvider", Nothing, Nothing),
};

export const Control = {
  streamStdio: wire.method("serverStream", "/terraform.Control/StreamStdio", Nothing, Printed),
  shutdown: wire.method("unary", "/terraform.Control/Shutdown", Nothing, Nothing),
};
