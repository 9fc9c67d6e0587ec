// What Purlin's server adds to Pulumi's service API. Both the server and its client compile against this file.
// `S` is `/api/stacks/ORG/PROJECT/STACK`, and `T` is `/api/team`. Times are RFC 3339 unless a field says otherwise.

/** Listed by `GET /api/capabilities`, with version 1, if the service has the routes below. */
export const TEAM_CAPABILITY = "purlin-team";

/** The ID of the caller's lock, on a call that starts an update, imports, renames, removes or rewrites history. */
export const LOCK_HEADER = "x-purlin-lock";

/** On a call that changes a stack, a random text. A repeat with the same text gets the first answer. */
export const IDEMPOTENCY_HEADER = "idempotency-key";

/** On the answer to an export: the revision that it holds, or that its journal extends. */
export const REVISION_HEADER = "x-purlin-revision";

export type RefusalReason = "exists" | "locked" | "lock-lost" | "changed" | "not-empty";

/** The body of every answer of 400 and above. `code` repeats the status. */
export interface ErrorBody {
  readonly code: number;
  readonly message: string;
  readonly reason?: RefusalReason;
  /** With `locked`. */
  readonly lock?: LockInfo;
}

// Stacks.

export interface WireDeployment {
  readonly version: number;
  readonly features?: readonly string[];
  readonly deployment: Readonly<Record<string, unknown>>;
}

export interface WireConfigValue {
  /** The text, the ciphertext, or an object's JSON. */
  readonly string: string;
  readonly secret: boolean;
  readonly object: boolean;
}

/** One of `updates` in `GET S/updates`. Times are seconds since 1970. */
export interface WireUpdate {
  readonly version: number;
  readonly kind: string;
  readonly result: string;
  readonly startTime: number;
  readonly endTime: number;
  readonly message?: string;
  readonly environment?: Readonly<Record<string, string>>;
  readonly config?: Readonly<Record<string, WireConfigValue>>;
  readonly resourceChanges?: Readonly<Record<string, number>>;
}

export type WireRecord = Omit<WireUpdate, "version" | "endTime">;

export interface LockInfo {
  /** The ID of the update, if the Pulumi CLI holds the stack. */
  readonly id: string;
  /** As the audit log names them. */
  readonly actor: string;
  readonly operation: string;
  readonly since: string;
  /** As its holder sent it. */
  readonly owner?: Readonly<Record<string, unknown>>;
  /** Whether a renewal has told the holder to stop. */
  readonly stopSeen?: boolean;
}

/** The field `purlin` in the answer to `GET S`. */
export interface StackDetails {
  /** Counts every stored state, also those with no entry in the history. */
  readonly revision: number;
  readonly lock?: LockInfo;
  /** The caller's. */
  readonly role: Role;
}

/**
 * `PUT S/locks/ID` takes the stack, and may be repeated. The caller makes up the ID. 409 `locked` if another has it.
 * `DELETE S/locks/ID` frees it if that lock holds it, and ends its update as failed. Any deployer may call it.
 * An update that is started with `LOCK_HEADER` lives as long as the lock, and needs no `renew_lease`.
 */
export interface LockRequest {
  readonly operation: string;
  /** How long it lasts after the last renewal: 1 to 300. A late renewal works unless the lock was taken away. */
  readonly seconds: number;
  /** What lets another run on that machine prove the holder dead. */
  readonly owner?: Readonly<Record<string, unknown>>;
}

/** The answer to `PUT S/locks/ID`, and to `POST S/locks/ID/renew`, which gives 409 `lock-lost` once it is gone. */
export interface LockStatus {
  readonly revision: number;
  /** Who called `POST S/locks/ID/stop`, which asks the holder to stop. */
  readonly stopRequestedBy?: string;
}

/** The field `purlin` in the body of `POST S/update`, `preview`, `refresh` and `destroy`. */
export interface CreateUpdateExtras {
  /** For the history, where the path does not say it, such as `resource-import`. */
  readonly kind?: string;
}

/** The field `purlin` in the body of `POST U/complete`. */
export interface CompleteUpdateExtras {
  readonly resourceChanges?: Readonly<Record<string, number>>;
  /** The final state, in place of the server's replay of the journal. */
  readonly state?: WireDeployment;
}

/** A stack's next state, written under its lock. */
export interface StateWrite {
  /** `ORG/PROJECT/STACK`. */
  readonly stack: string;
  readonly lock: string;
  readonly state: WireDeployment;
  /** Without it, the history gets no entry. */
  readonly record?: WireRecord;
}

/** `POST T/states` replaces the states of one or two stacks: all or none. */
export interface WriteStatesRequest {
  readonly writes: readonly StateWrite[];
}

export interface WriteStatesResponse {
  /** For each write, the revision that it replaced. `GET S/revisions/N` exports it. */
  readonly previousRevisions: readonly number[];
}

/** The field `purlin` in the body of `POST S/rename`. The lock, the key, the tags and the history move along. */
export interface RenameExtras {
  /** With its URNs already changed. The server points a `service` key at the new name. */
  readonly state: WireDeployment;
  readonly record?: WireRecord;
}

/** `POST S/tags` gives 409 `changed` unless the tags are `from` or `to`. */
export interface SwapTagsRequest {
  readonly from: Readonly<Record<string, string>>;
  readonly to: Readonly<Record<string, string>>;
}

/**
 * `POST S/history`, under the lock, adds an update that ran elsewhere, and leaves the stack's state alone.
 * Versions must rise. One that the stack has reached is ignored.
 */
export interface AddHistoryRequest {
  readonly update: WireUpdate;
  readonly state?: WireDeployment;
}

/** `GET S/revisions`, oldest first. */
export interface RevisionList {
  readonly revisions: readonly { readonly revision: number; readonly version?: number }[];
}

/** `PUT S/revisions/N`, under the lock, stores an earlier state and its update's config under a new key. */
export interface RewriteRevisionRequest {
  readonly state: WireDeployment;
  readonly config?: Readonly<Record<string, WireConfigValue>>;
}

/** `GET S/references`: the full names of stacks, of those that the caller may read. */
export interface StackReferences {
  readonly reads: readonly string[];
  readonly readBy: readonly string[];
  /** How many more read it. */
  readonly hiddenReaders: number;
}

/**
 * The answer to `POST S/batch-decrypt`, by ciphertext, all in base64. With `?partial=true`, a ciphertext that
 * the key does not open is left out. Otherwise it gives 400.
 */
export interface BatchDecryptResponse {
  readonly plaintexts: Readonly<Record<string, string>>;
}

// Who may do what. A list is `{ items }`, and `DELETE` of an item's ID or name answers 204.

export const ROLES = ["reader", "deployer", "admin"] as const;
export type Role = (typeof ROLES)[number];

export interface List<Item> {
  readonly items: readonly Item[];
  /** Pass it as `?after=` for the next page. */
  readonly next?: string;
}

/** `POST T/tokens`. */
export interface TokenRequest {
  readonly role: Role;
  /** A glob over `ORG/PROJECT/STACK`. Every stack by default. */
  readonly stacks?: string;
  readonly name?: string;
  /** 90 days by default. */
  readonly expiresInSeconds?: number;
}

/** `GET T/tokens`, `DELETE T/tokens/ID`. */
export interface TokenInfo {
  readonly id: string;
  readonly name: string;
  readonly role: Role;
  readonly stacks: string;
  /** A member's token can do no more than the member. */
  readonly member?: string;
  readonly createdBy: string;
  readonly created: string;
  readonly expires?: string;
  readonly revoked?: string;
}

/** Whether the token has no limit of its own, as one from `login`, and so has whatever roles its member has. */
export function followsMember({ member, role, stacks }: TokenInfo): boolean {
  return member !== undefined && role === "admin" && stacks === "*/*/*";
}

export interface NewToken extends TokenInfo {
  readonly token: string;
}

/** `PUT T/members/NAME` adds or changes a member. What it leaves out stays. */
export interface MemberRequest {
  readonly groups?: readonly string[];
  readonly disabled?: boolean;
}

/** `GET T/members`, `DELETE T/members/NAME`. */
export interface Member {
  readonly name: string;
  readonly groups: readonly string[];
  /** As the identity provider gave them at the last sign-in. */
  readonly providerGroups: readonly string[];
  readonly disabled: boolean;
  readonly lastSignIn?: string;
}

/** `POST T/grants`. The same grant again gives the first. */
export interface GrantRequest {
  readonly kind: "member" | "group";
  readonly name: string;
  readonly role: Role;
  readonly stacks?: string;
}

/** `GET T/grants`, `DELETE T/grants/ID`. */
export interface Grant extends Required<GrantRequest> {
  readonly id: string;
}

/** `POST T/trusts` lets the CI jobs whose OIDC tokens match trade them for a token. */
export interface TrustRequest {
  readonly issuer: string;
  readonly audience: string;
  /** In this and in `claims`, `*` stands for any text. */
  readonly subject: string;
  readonly claims?: Readonly<Record<string, string>>;
  readonly role: Role;
  readonly stacks?: string;
}

/** `GET T/trusts`, `DELETE T/trusts/ID`. */
export interface Trust extends Required<TrustRequest> {
  readonly id: string;
}

/** `POST /api/oauth/token`, as a form or as JSON, with no other credential. */
export interface ExchangeRequest {
  readonly grant_type: "urn:ietf:params:oauth:grant-type:token-exchange";
  readonly subject_token: string;
  /** In seconds: an hour by default, and 12 at most. */
  readonly expiration?: number;
}

export interface ExchangeResponse {
  readonly access_token: string;
  readonly issued_token_type: string;
  readonly token_type: string;
  readonly expires_in: number;
  readonly scope: string;
}

/** `PUT T/policies/NAME` makes stacks run a pack. Updates get it in `requiredPolicies`, as does `GET S/policypacks`. */
export interface PolicyRequest {
  /** A `.tgz` with the pack under `package/`, in base64. */
  readonly archive: string;
  readonly stacks?: string;
  /** By the name of a policy. */
  readonly config?: Readonly<Record<string, unknown>>;
}

/** `GET T/policies`, `DELETE T/policies/NAME`. */
export interface PolicyInfo {
  readonly name: string;
  readonly version: number;
  /** Changes with the archive, so a copy can be cached under it. */
  readonly versionTag: string;
  readonly stacks: string;
  readonly config: Readonly<Record<string, unknown>>;
}

/** The query of `GET T/audit`, which lists the newest first. */
export interface AuditQuery {
  readonly actor?: string;
  /** Such as `update.start`, or `update` for all that start with it. */
  readonly action?: string;
  /** A glob over `ORG/PROJECT/STACK`. */
  readonly stack?: string;
  readonly since?: string;
  readonly until?: string;
  readonly after?: string;
  /** 100 by default, and 1,000 at most. */
  readonly limit?: number;
}

export interface AuditEntry {
  readonly id: number;
  readonly time: string;
  /** A member's name, `token:NAME`, `ci:SUBJECT`, `server` or `anonymous`. */
  readonly actor: string;
  /** The ID of the token that was used. */
  readonly token?: string;
  readonly action: string;
  readonly stack?: string;
  /** The caller's IP address. */
  readonly address: string;
  readonly details: Readonly<Record<string, unknown>>;
}
