// Pulumi's service API as a backend.
import { isUserError, type StateContext } from "@purlin/support";
import type { Backend, StackRef, StoredStack } from "../backend/model.js";
import type { StackReferences } from "../service-api.js";
import { stackReferencesIn } from "../snapshot/index.js";
import { mapConcurrently } from "../stores/bucket.js";
import { connect, defaultOrganization, fetchAccount } from "./account.js";
import { consoleAddress, serviceAddress } from "./address.js";
import type { ServiceClient } from "./client.js";
import { listStacks, parseStackName, type ListedStack } from "./names.js";
import { placeOn, stackPath, type Service } from "./place.js";
import { findDeployment } from "./read.js";
import { unlessStatus } from "./refusal.js";
import { storedStack } from "./stored-stack.js";

const STATES_AT_ONCE = 8;

class ServiceBackend implements Backend {
  readonly displayUrl: string;
  private listed = new Map<string, ListedStack>();
  /** The full names that each stack reads, by its name and the time of its last update. */
  private readonly reads = new Map<string, Promise<string[]>>();

  constructor(
    readonly url: string,
    private readonly service: Service,
    readonly defaultOrganization: string,
  ) {
    this.displayUrl = service.client.address;
  }

  parseStackName(text: string, currentProject?: string): StackRef {
    return parseStackName(text, this.defaultOrganization, currentProject);
  }

  listStacks: Backend["listStacks"] = async (filter) => {
    const stacks = await listStacks(this.service.client, filter);
    this.listed = new Map(stacks.map((stack) => [stack.ref.fullName, stack]));
    return stacks.map(({ ref }) => ref);
  };

  stack(ref: StackRef): StoredStack {
    const { lastUpdate, resourceCount = 0 } = this.listed.get(ref.fullName) ?? {};
    const listed = lastUpdate ? { updatedAt: new Date(lastUpdate * 1000), resourceCount } : undefined;
    return { ...storedStack(placeOn(this.service, ref)), listed };
  }

  readersOf(ref: StackRef): Promise<StackRef[]> {
    return this.service.isTeamServer ? this.indexedReaders(ref) : this.searchForReaders(ref);
  }

  account: Backend["account"] = () => fetchAccount(this.service.client);

  async close(): Promise<void> {
    this.service.client.close();
  }

  private async indexedReaders(ref: StackRef): Promise<StackRef[]> {
    const { client } = this.service;
    const answer = await unlessStatus([404], client.call<StackReferences>("GET", `${stackPath(ref)}/references`));
    if (answer?.hiddenReaders) {
      client.context.notice?.(`${ref.fullName} is also read by stacks that you may not see: ${answer.hiddenReaders}.`);
    }
    const others = (answer?.readBy ?? []).filter((name) => name !== ref.fullName);
    return others.sort().map((name) => this.parseStackName(name));
  }

  /** Pulumi's CLI has no route for this, so each state of the organization is read, once. */
  private async searchForReaders(source: StackRef): Promise<StackRef[]> {
    const stacks = await listStacks(this.service.client, { organization: source.organization });
    const others = stacks.filter(({ ref, resourceCount }) => ref.fullName !== source.fullName && resourceCount !== 0);
    const readsOf = (stack: ListedStack): Promise<string[]> => {
      const stamp = JSON.stringify(stack);
      if (!this.reads.has(stamp)) this.reads.set(stamp, this.namesReadBy(stack.ref));
      return this.reads.get(stamp)!;
    };
    const reads = await mapConcurrently(others, readsOf, STATES_AT_ONCE);
    return others.filter((_stack, index) => reads[index]!.includes(source.fullName)).map(({ ref }) => ref);
  }

  private async namesReadBy(reader: StackRef): Promise<string[]> {
    try {
      const resources = (await findDeployment(placeOn(this.service, reader)))?.snapshot.resources ?? [];
      const parse = (name: string): StackRef => parseStackName(name, reader.organization, reader.project);
      return stackReferencesIn(resources).map(({ name }) => parse(name).fullName);
    } catch (error) {
      if (!isUserError(error) || error.code === "backend/unavailable") throw error;
      this.service.client.context.notice?.(`It is not known which stacks ${reader.fullName} reads. ${error.problem}`);
      return [];
    }
  }
}

async function backendOf(url: string, client: ServiceClient): Promise<Backend> {
  const [isTeamServer, organization] = await Promise.all([client.isTeamServer(), defaultOrganization(client)]);
  const consoleUrl = consoleAddress(client.address, isTeamServer, client.context.env);
  return new ServiceBackend(url, { client, isTeamServer, consoleUrl }, organization);
}

export async function openService(url: string, context: StateContext): Promise<Backend> {
  const client = connect(serviceAddress(url), context, true);
  return backendOf(url, client).catch((error: unknown) => {
    client.close();
    throw error;
  });
}
