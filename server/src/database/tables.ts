// Every column is a text or a whole number, which both databases and a backup hold alike.
// Times are milliseconds since 1970, and switches are 0 or 1.
import type { Role } from "@purlin/state/service-api";
import type { Generated, Kysely } from "kysely";

type Json = string;
/** JSON, gzipped, in base64. */
type Packed = string;

export interface StackRow {
  id: string;
  /** `ORG/PROJECT/STACK`. A removed stack has none. */
  name: string | null;
  removed_name: string | null;
  removed_at: number | null;
  former_names: Json;
  tags: Json;
  /** Wrapped by the master key. */
  key: string;
  /** Of the last entry in the history. */
  version: number;
  /** Of the current state. Revision 0 is the empty state, which is not stored. */
  revision: number;
  last_revision: number;
  /** The ID of the token that wrote the current state. */
  changed_by: string | null;
  resource_count: number;
  last_update: string | null;
  active_update: string | null;
  lock_id: string | null;
  lock: Json | null;
  lock_seconds: number | null;
  lock_expires: number | null;
  stop_requested_by: string | null;
}

export type UpdateStatus = "not started" | "running" | "succeeded" | "failed" | "cancelled";

export interface UpdateRow {
  id: string;
  stack_id: string;
  /** A preview has none, nor has an update that did not start. */
  version: number | null;
  kind: string;
  dry_run: number;
  status: UpdateStatus;
  actor: string;
  token_id: string;
  message: string;
  environment: Json;
  config: Json | null;
  resource_changes: Json | null;
  start_time: number;
  end_time: number | null;
  /** The state that it left. */
  revision: number | null;
  lock_id: string | null;
  /** Of a preview. A real update lasts as long as its lock. */
  lease_expires: number | null;
  completed_by_client: number;
}

export interface TokenRow {
  id: string;
  hash: string;
  kind: "first" | "token" | "session" | "ci";
  name: string;
  member: string | null;
  /** The token that a session was opened with, whose rights it has. */
  parent: string | null;
  role: Role;
  stacks: string;
  created_by: string;
  created: number;
  expires: number | null;
  revoked: number | null;
}

export interface MemberRow {
  name: string;
  /** The issuer and subject that first signed in under the name. */
  identity: string | null;
  groups: Json;
  provider_groups: Json;
  disabled: number;
  last_sign_in: number | null;
}

export interface PolicyRow {
  name: string;
  version: number;
  version_tag: string;
  stacks: string;
  config: Json;
  /** In base64. */
  archive: string;
}

export interface Tables {
  settings: { name: string; value: string };
  stacks: StackRow;
  revisions: { stack_id: string; revision: number; state: Packed };
  updates: UpdateRow;
  /** The last whole state that a running update sent. */
  checkpoints: { update_id: string; state: Packed };
  journal: { update_id: string; sequence: number; entry: Json };
  events: { update_id: string; sequence: number; event: Json };
  resources: { key: string; stack_id: string; urn: string; type: string; id: string };
  search_terms: { term: string; resource: string };
  stack_references: { stack_id: string; target: string };
  /** The revision that a token last exported. */
  exports: { stack_id: string; token_id: string; revision: number; time: number };
  /** The first answer to a call that may be repeated. */
  answers: { key: string; answer: Json | null; time: number };
  members: MemberRow;
  grants: { id: string; kind: "member" | "group"; name: string; role: Role; stacks: string };
  tokens: TokenRow;
  trusts: { id: string; issuer: string; audience: string; subject: string; claims: Json; role: Role; stacks: string };
  policies: PolicyRow;
  audit: {
    id: Generated<number>;
    time: number;
    actor: string;
    token_id: string | null;
    action: string;
    stack: string | null;
    address: string;
    details: Json;
  };
}

export type Database = Kysely<Tables>;
export type DatabaseKind = "sqlite" | "postgres";
