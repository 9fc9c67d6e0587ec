// Manages the team of a Purlin server. The CLI and the Automation API share this class.
import { resolve } from "node:path";
import { resolveBackendUrl } from "@purlin/state";
import type { TeamClient } from "@purlin/state/service";
import type * as Api from "@purlin/state/service-api";
import { didYouMean } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { Workspace } from "../workspace/index.js";

export { followsMember, ROLES, type AuditEntry, type TokenInfo } from "@purlin/state/service-api";

export interface Group {
  readonly name: string;
  readonly members: readonly string[];
}

export type AuditFilter = Omit<Api.AuditQuery, "after">;

export interface PolicyRequirement {
  /** A folder with a `PulumiPolicy.yaml`. */
  readonly path: string;
  /** The name in that file by default, or else the folder's. */
  readonly name?: string;
  /** A glob over `ORG/PROJECT/STACK`. Every stack by default. */
  readonly stacks?: string;
  /** The path of a JSON file, or the settings themselves. */
  readonly config?: string | Readonly<Record<string, unknown>>;
}

/** @internal */
export type WithWorkspace = <Result>(work: (workspace: Workspace) => Promise<Result>) => Promise<Result>;

/** The tokens, members, grants, policy packs and audit log of the Purlin server that is the backend. */
export class Team {
  /** @internal */
  constructor(private readonly withWorkspace: WithWorkspace) {}

  /** The result is the only place where the token is ever shown. */
  createToken(request: Api.TokenRequest): Promise<Api.NewToken> {
    return this.call((team) => team.add("tokens", request));
  }

  listTokens(): Promise<Api.TokenInfo[]> {
    return this.call((team) => team.list("tokens"));
  }

  revokeToken(id: string): Promise<void> {
    return this.call((team) => team.remove("tokens", id));
  }

  /** Adds or changes a member. What `request` leaves out stays. */
  setMember(name: string, request: Api.MemberRequest = {}): Promise<Api.Member> {
    return this.call((team) => team.put("members", name, request));
  }

  listMembers(): Promise<Api.Member[]> {
    return this.call((team) => team.list("members"));
  }

  removeMember(name: string): Promise<void> {
    return this.call((team) => team.remove("members", name));
  }

  async getMember(name: string): Promise<Api.Member> {
    const members = await this.listMembers();
    const member = members.find((each) => each.name === name.toLowerCase());
    if (member) return member;
    const names = members.map((each) => each.name);
    throw new UserError(`There is no member ${JSON.stringify(name)}.`, {
      code: "team/no-such-member",
      fix: didYouMean(name, names) ?? "Add one with `purlin team member add`.",
    });
  }

  /** With those that the identity provider gave at each member's last sign-in. */
  async listGroups(): Promise<Group[]> {
    const members = await this.listMembers();
    const groupsOf = ({ groups, providerGroups }: Api.Member): string[] => [...groups, ...providerGroups];
    return [...new Set(members.flatMap(groupsOf))].sort().map((name) => ({
      name,
      members: members.filter((member) => groupsOf(member).includes(name)).map((member) => member.name),
    }));
  }

  async addToGroup(group: string, member: string): Promise<void> {
    const { groups } = await this.getMember(member);
    if (!groups.includes(group)) await this.setMember(member, { groups: [...groups, group] });
  }

  async removeFromGroup(group: string, member: string): Promise<void> {
    const { groups, providerGroups } = await this.getMember(member);
    if (groups.includes(group)) await this.setMember(member, { groups: groups.filter((each) => each !== group) });
    const code = "team/group-unchanged";
    if (providerGroups.includes(group)) {
      const fix = "Take them out of it there. To stop them at once, run `purlin team member disable`.";
      throw new UserError(`The identity provider puts ${member} into the group ${group}.`, { code, fix });
    }
    if (!groups.includes(group)) throw new UserError(`${member} is not in the group ${group}.`, { code });
  }

  addGrant(request: Api.GrantRequest): Promise<Api.Grant> {
    return this.call((team) => team.add("grants", request));
  }

  listGrants(): Promise<Api.Grant[]> {
    return this.call((team) => team.list("grants"));
  }

  removeGrant(id: string): Promise<void> {
    return this.call((team) => team.remove("grants", id));
  }

  /** Lets the CI jobs whose OIDC tokens match trade them for a token. */
  addTrust(request: Api.TrustRequest): Promise<Api.Trust> {
    return this.call((team) => team.add("trusts", request));
  }

  listTrusts(): Promise<Api.Trust[]> {
    return this.call((team) => team.list("trusts"));
  }

  removeTrust(id: string): Promise<void> {
    return this.call((team) => team.remove("trusts", id));
  }

  /** Uploads a pack, in place of any of the same name. */
  requirePolicy({ path, name, stacks, config }: PolicyRequirement): Promise<Api.PolicyInfo> {
    return this.call(async (team, { cwd }) => {
      const { archivePack, readConfigFile } = await import("@purlin/policy");
      const pack = await archivePack(resolve(cwd, path));
      const settings = typeof config === "string" ? readConfigFile(resolve(cwd, config)).value : config;
      const request: Api.PolicyRequest = { archive: pack.archive.toString("base64"), stacks, config: settings };
      return team.put("policies", name ?? pack.name, request);
    });
  }

  listPolicies(): Promise<Api.PolicyInfo[]> {
    return this.call((team) => team.list("policies"));
  }

  removePolicy(name: string): Promise<void> {
    return this.call((team) => team.remove("policies", name));
  }

  /** Newest first. For a long log, use `eachAuditEntry`. */
  async audit(filter: AuditFilter = {}): Promise<Api.AuditEntry[]> {
    const entries: Api.AuditEntry[] = [];
    await this.eachAuditEntry(filter, (entry) => void entries.push(entry));
    return entries;
  }

  /** Holds only a page of the log at a time. */
  eachAuditEntry(filter: AuditFilter, visit: (entry: Api.AuditEntry) => unknown): Promise<void> {
    return this.call(async (team) => {
      for await (const entry of team.audit(filter)) await visit(entry);
    });
  }

  private call<Result>(work: (team: TeamClient, workspace: Workspace) => Promise<Result>): Promise<Result> {
    return this.withWorkspace(async (workspace) => {
      const { openTeam } = await import("@purlin/state/service");
      const team = await openTeam(resolveBackendUrl(workspace.context, workspace.findProject()), workspace.context);
      return work(team, workspace).finally(() => team.close());
    });
  }
}
