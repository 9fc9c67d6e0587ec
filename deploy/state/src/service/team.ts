// Who may do what on Purlin's server, and its record of what they did.
import type { StateContext } from "@purlin/support";
import { isServiceUrl } from "../backend/credentials.js";
import { redactUrl } from "../clients/url.js";
import { UserError } from "../error-codes.js";
import type * as Api from "../service-api.js";
import { connect } from "./account.js";
import { serviceAddress } from "./address.js";
import type { CallOptions, ServiceClient } from "./client.js";

const LARGEST_AUDIT_PAGE = 1000;

export type TeamCollection = "tokens" | "members" | "grants" | "trusts" | "policies";

function pathOf(collection: TeamCollection | "audit", name?: string): string {
  if (name === "" || name === "." || name === "..") {
    throw new UserError(`${JSON.stringify(name)} is not a name or an ID.`, { code: "backend/invalid" });
  }
  return `/api/team/${collection}${name === undefined ? "" : `/${encodeURIComponent(name)}`}`;
}

export class TeamClient {
  constructor(private readonly client: ServiceClient) {}

  async list<Item>(collection: TeamCollection): Promise<Item[]> {
    const items: Item[] = [];
    for await (const item of this.pages<Item>(pathOf(collection), {})) items.push(item);
    return items;
  }

  add<Item>(collection: TeamCollection, body: object): Promise<Item> {
    return this.client.call("POST", pathOf(collection), { body });
  }

  put<Item>(collection: TeamCollection, name: string, body: object): Promise<Item> {
    return this.client.call("PUT", pathOf(collection, name), { body });
  }

  async remove(collection: TeamCollection, name: string): Promise<void> {
    await this.client.call("DELETE", pathOf(collection, name));
  }

  /** Newest first, and all of it unless there is a `limit`. */
  async *audit({ limit = Infinity, ...filter }: Omit<Api.AuditQuery, "after">): AsyncGenerator<Api.AuditEntry> {
    const query = { ...filter, limit: Math.min(limit, LARGEST_AUDIT_PAGE) };
    let count = 0;
    for await (const entry of this.pages<Api.AuditEntry>(pathOf("audit"), query)) {
      yield entry;
      if (++count >= limit) return;
    }
  }

  close(): void {
    this.client.close();
  }

  private async *pages<Item>(path: string, query: CallOptions["query"]): AsyncGenerator<Item> {
    let after: string | undefined;
    do {
      const page = await this.client.call<Api.List<Item>>("GET", path, { query: { ...query, after } });
      yield* page.items;
      after = page.next;
    } while (after);
  }
}

/** `url` is the backend in use. */
export async function openTeam(url: string, context: StateContext): Promise<TeamClient> {
  const client = isServiceUrl(url) ? connect(serviceAddress(url), context, true) : undefined;
  if (client && (await client.isTeamServer())) return new TeamClient(client);
  client?.close();
  throw new UserError(`The backend ${redactUrl(url)} is not a Purlin server, so it has no team to manage.`, {
    code: "backend/unsupported",
    fix: "Start one with `purlin serve`, and run `purlin login URL`.",
  });
}
