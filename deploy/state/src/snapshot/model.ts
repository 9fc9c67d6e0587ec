import type { Urn } from "@purlin/protocol/urn";
import type { PropertyMap, PropertyValue } from "@purlin/protocol/values";

/** In seconds. */
export interface CustomTimeouts {
  readonly create?: number;
  readonly update?: number;
  readonly delete?: number;
  readonly read?: number;
}

export type HookPoint =
  "BeforeCreate" | "AfterCreate" | "BeforeUpdate" | "AfterUpdate" | "BeforeDelete" | "AfterDelete" | "OnError";

export type HookBindings = Readonly<Partial<Record<HookPoint, readonly string[]>>>;

/** What makes a provider serve an extension package beside its own. */
export interface Extension {
  readonly name: string;
  readonly version: string;
  /** In base64. */
  readonly value: string | null;
}

/**
 * One resource of a stack, under the field names of Pulumi's state format. Only `inputs`, `outputs` and
 * `replacementTrigger` hold property values; the rest is plain JSON. An absent field equals an empty or false one.
 */
export interface ResourceState {
  readonly urn: Urn;
  readonly type: string;
  /** False for a component, which no provider manages. */
  readonly custom: boolean;
  readonly id?: string;
  /** Purlin's own. The ID was made from a secret that has changed since, so it is masked whole. */
  readonly idHoldsSecret?: boolean;
  /** Purlin's own. The IDs of the moves that mentioned its URN before it took that URN, and so are not about it. */
  readonly pastMoves?: readonly string[];
  /** Purlin's own, for a stack reference. The outputs that the program takes. Absent when it may take any. */
  readonly readOutputs?: readonly string[];
  readonly inputs: PropertyMap;
  readonly outputs: PropertyMap;
  readonly parent?: Urn;
  /** `<provider's URN>::<provider's ID>`. */
  readonly provider?: string;
  readonly dependencies?: readonly Urn[];
  readonly propertyDependencies?: Readonly<Record<string, readonly Urn[]>>;
  /** It has been replaced and waits to be deleted. Its URN may also be that of a live resource. */
  readonly delete?: boolean;
  /** It has been deleted ahead of a replacement that is not made yet. */
  readonly pendingReplacement?: boolean;
  /** It is read, not managed. */
  readonly external?: boolean;
  readonly protect?: boolean;
  /** The next update replaces it. */
  readonly taint?: boolean;
  readonly initErrors?: readonly string[];
  readonly additionalSecretOutputs?: readonly string[];
  readonly aliases?: readonly Urn[];
  readonly customTimeouts?: CustomTimeouts;
  readonly importID?: string;
  readonly retainOnDelete?: boolean;
  readonly deletedWith?: Urn;
  readonly replaceWith?: readonly Urn[];
  /** RFC 3339. */
  readonly created?: string;
  /** RFC 3339. */
  readonly modified?: string;
  readonly sourcePosition?: string;
  readonly ignoreChanges?: readonly string[];
  readonly hideDiff?: readonly string[];
  readonly replaceOnChanges?: readonly string[];
  readonly replacementTrigger?: PropertyValue;
  readonly refreshBeforeUpdate?: boolean;
  readonly viewOf?: Urn;
  readonly resourceHooks?: HookBindings;
  /** The hash of the extension package that has its type. */
  readonly extensionRef?: string;
  /** A checkpoint has this once for all resources, under that hash. */
  readonly extension?: Extension;
  /** Stored fields that have no name above, as they were read. They are written back beside the others. */
  readonly unknownFields?: Readonly<Record<string, unknown>>;
}

export type OperationType = "creating" | "updating" | "deleting" | "reading" | "importing";

/** A provider call that began and has no recorded end. */
export interface PendingOperation {
  readonly type: OperationType;
  readonly resource: ResourceState;
}

export interface Snapshot {
  /** Each comes after all that it refers to. */
  readonly resources: readonly ResourceState[];
  readonly pendingOperations: readonly PendingOperation[];
}

export const EMPTY_SNAPSHOT: Snapshot = { resources: [], pendingOperations: [] };
