// A resource's identity. Many providers fail an update, or the read of a resource that is gone, unless it comes back.
import type { Identity, IdentityInit } from "../plugin/messages.js";
import type { MemberSchema } from "../schema/shapes.js";
import { isRecord, withoutUnknowns, type TfObject } from "../values/types.js";
import { decodeValue, encodeValue } from "../values/wire.js";

export interface SavedIdentity {
  readonly version: number;
  readonly values: TfObject;
}

export function encodeIdentity({ identity }: MemberSchema, values: TfObject | undefined): IdentityInit | undefined {
  return identity && values && { values: encodeValue(identity.shape, values) };
}

export function decodeIdentity({ identity }: MemberSchema, encoded: Identity | undefined): TfObject | undefined {
  const values = identity ? withoutUnknowns(decodeValue(identity.shape, encoded?.values)) : null;
  // A failed create leaves one that is all nulls. Given that, a provider would refuse the real one as a change.
  return isRecord(values) && Object.values(values).some((value) => value !== null) ? values : undefined;
}
