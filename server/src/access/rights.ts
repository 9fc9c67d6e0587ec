// What a caller may do. Whatever is not granted is refused.
import { ROLES, type Role } from "@purlin/state/service-api";
import { sql, type Expression, type SqlBool } from "kysely";
import { Refusal } from "../refusal.js";
import { covers, EVERY_STACK, toLikePattern } from "./patterns.js";

export interface Right {
  readonly role: Role;
  readonly stacks: string;
}

export interface Caller {
  /** As the audit log names them. */
  readonly actor: string;
  readonly tokenId?: string;
  readonly member?: string;
  /** Set if they came with a cookie. */
  readonly sessionId?: string;
  readonly grants: readonly Right[];
  /** The token's own role and stacks, which no grant goes beyond. */
  readonly limit?: Right;
  /** When the token ends. A person who has just been through the identity provider has no such time. */
  readonly expires?: number;
}

export const ANONYMOUS: Caller = { actor: "anonymous", grants: [] };
export const SERVER: Caller = { actor: "server", grants: [] };
export const NO_LIMIT: Right = { role: "admin", stacks: EVERY_STACK };

const NO_ROLE = -1;
const rankOf = (role: Role): number => ROLES.indexOf(role);

/** The role on one stack, or the least on all that a pattern matches. */
export function roleOn({ grants, limit = NO_LIMIT }: Caller, stacks: string): Role | undefined {
  const rankIn = (right: Right): number => (covers(right.stacks, stacks) ? rankOf(right.role) : NO_ROLE);
  return ROLES[Math.min(rankIn(limit), Math.max(NO_ROLE, ...grants.map(rankIn)))];
}

export function hasRole(caller: Caller, role: Role, stacks: string = EVERY_STACK): boolean {
  const held = roleOn(caller, stacks);
  return held !== undefined && rankOf(held) >= rankOf(role);
}

export function hasRoleSomewhere({ grants, limit = NO_LIMIT }: Caller, role: Role): boolean {
  return rankOf(limit.role) >= rankOf(role) && grants.some((grant) => rankOf(grant.role) >= rankOf(role));
}

export function lacksRole({ actor }: Caller, role: Role, stacks: string): Refusal {
  const where = stacks === EVERY_STACK ? "every stack" : stacks;
  return new Refusal(403, `This needs the role ${role} on ${where}, which ${actor} does not have.`);
}

export function requireRole(caller: Caller, role: Role, stacks: string = EVERY_STACK): void {
  if (!hasRole(caller, role, stacks)) throw lacksRole(caller, role, stacks);
}

export function matchesPattern(column: string, pattern: string): Expression<SqlBool> {
  if (!pattern.includes("*")) return sql`${sql.ref(column)} = ${pattern}`;
  return sql`${sql.ref(column)} like ${toLikePattern(pattern)} escape '\\'`;
}

/** `hasRole` as a condition on a column of stack names. It is never true of a null. */
export function whereRole(caller: Caller, role: Role, column: string): Expression<SqlBool> {
  if (!hasRoleSomewhere(caller, role)) return sql`1 = 0`;
  if (hasRole(caller, role)) return sql`${sql.ref(column)} is not null`;
  const enough = caller.grants.filter((grant) => rankOf(grant.role) >= rankOf(role));
  const granted = enough.map(({ stacks }) => matchesPattern(column, stacks));
  const limit = matchesPattern(column, (caller.limit ?? NO_LIMIT).stacks);
  return sql`(${limit} and (${sql.join(granted, sql` or `)}))`;
}
