// The plugin's calls for one resource or data source, with values decoded and diagnostics sorted.
import type { Client } from "@purlin/protocol/rpc";
import type {
  Diagnostic,
  Encoded,
  EncodedInit,
  Identity,
  IdentityInit,
  Provider,
  StoredStateInit,
  ValuePath,
} from "../plugin/messages.js";
import type { MemberSchema, ObjectShape, ProviderTraits } from "../schema/shapes.js";
import type { Problem } from "../values/from-properties.js";
import { proposeState } from "../values/proposed.js";
import { isRecord, type TfObject, type TfValue } from "../values/types.js";
import { decodeValue, encodeValue } from "../values/wire.js";
import { providerError, sortDiagnostics, throwIfAny, type Reporting } from "./diagnostics.js";
import { decodeIdentity, encodeIdentity, type SavedIdentity } from "./identity.js";
import type { WorkingFolder } from "./working-folder.js";

export const CLIENT_ABILITIES = { writeOnly: true } as const;

/** A resource as Terraform keeps it. */
export interface Instance {
  readonly state: TfObject;
  /** The provider's own notes, which must come back to it unchanged. */
  readonly privateData: Uint8Array;
  readonly identity?: TfObject;
}

export interface Plan {
  readonly prior: Instance | undefined;
  /** Null for a delete. */
  readonly config: TfValue;
  readonly planned: TfValue;
  readonly privateData: Uint8Array;
  readonly identity: IdentityInit | undefined;
  readonly replacePaths: readonly ValuePath[];
}

export interface Applied {
  /** What the provider says exists now. With errors, it may be more hope than fact. */
  readonly instance: Instance | undefined;
  readonly errors: readonly Problem[];
}

interface InstanceReply {
  readonly state?: Encoded;
  readonly private: Uint8Array;
  readonly identity?: Identity;
}

const asStored = (json: unknown): StoredStateInit => ({ json: Buffer.from(JSON.stringify(json)) });

const NULL_VALUE: EncodedInit = encodeValue({ kind: "dynamic" }, null);

export class MemberCalls {
  readonly shape: ObjectShape;
  private readonly common: { type: string; providerMeta?: EncodedInit; abilities: typeof CLIENT_ABILITIES };

  constructor(
    private readonly client: Client<typeof Provider>,
    private readonly traits: ProviderTraits,
    readonly schema: MemberSchema,
    readonly reporting: Reporting,
    readonly folder: WorkingFolder,
  ) {
    this.shape = schema.shape;
    const providerMeta = traits.hasProviderMeta ? NULL_VALUE : undefined;
    this.common = { type: schema.name, providerMeta, abilities: CLIENT_ABILITIES };
  }

  /** For trying out inputs that the user did not write. */
  withoutWarnings(): MemberCalls {
    return new MemberCalls(this.client, this.traits, this.schema, { ...this.reporting, warn: () => {} }, this.folder);
  }

  async validate(config: TfValue): Promise<Problem[]> {
    return this.errorsOf(await this.client.validateResourceConfig({ ...this.common, config: this.encode(config) }));
  }

  async upgrade(json: unknown, version: number): Promise<TfObject> {
    const reply = await this.client.upgradeResourceState({ ...this.common, version, state: asStored(json) });
    throwIfAny(this.errorsOf(reply));
    return this.expectObject(reply.state, "upgraded state");
  }

  /** Gives nothing for one that this version of the provider cannot know. The next read finds it again. */
  async upgradeIdentity({ version, values }: SavedIdentity): Promise<TfObject | undefined> {
    const current = this.schema.identity?.version;
    if (current === undefined || version > current) return undefined;
    if (version === current) return values;
    const reply = await this.client.upgradeResourceIdentity({ ...this.common, version, state: asStored(values) });
    throwIfAny(this.errorsOf(reply));
    return decodeIdentity(this.schema, reply.identity);
  }

  async plan(prior: Instance | undefined, config: TfValue): Promise<Plan> {
    const identity = encodeIdentity(this.schema, prior?.identity);
    if (config === null && prior && !this.traits.plansDeletes) {
      return { prior, config, planned: null, privateData: prior.privateData, identity, replacePaths: [] };
    }
    const reply = await this.client.planResourceChange({
      ...this.common,
      prior: this.encode(prior?.state ?? null),
      proposed: this.encode(proposeState(this.shape, prior?.state ?? null, config)),
      config: this.encode(config),
      private: prior?.privateData,
      identity,
    });
    throwIfAny(this.errorsOf(reply));
    const planned = config === null ? null : this.expectObject(reply.planned, "plan");
    const privateData = config === null && prior && reply.private.length === 0 ? prior.privateData : reply.private;
    return {
      prior,
      config,
      planned,
      privateData,
      identity: reply.identity ?? identity,
      replacePaths: reply.replacePaths,
    };
  }

  async apply({ prior, config, planned, privateData, identity }: Plan): Promise<Applied> {
    const reply = await this.client.applyResourceChange({
      ...this.common,
      prior: this.encode(prior?.state ?? null),
      planned: this.encode(planned),
      config: this.encode(config),
      private: privateData,
      identity,
    });
    return { instance: this.instanceOf(reply, prior), errors: this.errorsOf(reply) };
  }

  /** Gives nothing when the resource is gone. */
  async read(prior: Instance): Promise<Instance | undefined> {
    const reply = await this.client.readResource({
      ...this.common,
      state: this.encode(prior.state),
      private: prior.privateData,
      identity: encodeIdentity(this.schema, prior.identity),
    });
    throwIfAny(this.errorsOf(reply));
    return this.instanceOf(reply, prior);
  }

  /** Gives no more than is needed to read the resource. */
  async import(id: string): Promise<Instance | undefined> {
    const reply = await this.client.importResourceState({ ...this.common, id });
    throwIfAny(this.errorsOf(reply));
    // Some importers add related resources of other types.
    const found = reply.objects.find(({ type }) => type === this.schema.name);
    return found && this.instanceOf(found);
  }

  async validateQuery(config: TfValue): Promise<Problem[]> {
    return this.errorsOf(await this.client.validateDataResourceConfig({ ...this.common, config: this.encode(config) }));
  }

  async query(config: TfValue): Promise<TfObject> {
    const reply = await this.client.readDataSource({ ...this.common, config: this.encode(config) });
    throwIfAny(this.errorsOf(reply));
    return this.expectObject(reply.state, "result");
  }

  private encode(value: TfValue): EncodedInit {
    return value === null ? NULL_VALUE : encodeValue(this.shape, value);
  }

  private errorsOf(reply: { readonly diagnostics: readonly Diagnostic[] }): Problem[] {
    return sortDiagnostics(this.shape, reply.diagnostics, this.reporting);
  }

  private instanceOf(reply: InstanceReply, prior?: Instance): Instance | undefined {
    const state = decodeValue(this.shape, reply.state);
    if (!isRecord(state)) return undefined;
    return {
      state,
      privateData: reply.private,
      identity: decodeIdentity(this.schema, reply.identity) ?? prior?.identity,
    };
  }

  private expectObject(encoded: Encoded | undefined, what: string): TfObject {
    const value = decodeValue(this.shape, encoded);
    if (isRecord(value)) return value;
    throw providerError([{ path: [], reason: `The provider gave no ${what} for ${this.schema.name}, and no error.` }]);
  }
}
