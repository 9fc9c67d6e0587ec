// A project's Terraform providers, and their resource types by Terraform's names.
import { resolve } from "node:path";
import { BASE_PLUGIN, formatAddress, mirrorOrigin, parseAddress, PUBLIC_HOSTS } from "@purlin/plugins/terraform";
import { packageTokens } from "@purlin/providers/terraform";
import { entriesOf, type Place } from "../added/entries.js";
import { sdkIdentity } from "../added/identity.js";
import { findOwner, sharedOwners } from "../added/owners.js";
import type { SchemaRequest } from "../packages/source.js";
import { findProvider } from "./source.js";

export interface AddedProvider {
  /** The provider's own name, which starts its type tokens. */
  readonly name: string;
  readonly packageName: string | undefined;
  /** Its source and its version. */
  readonly args: readonly string[];
  /** Of the project or the workspace that it is added to. */
  readonly dir: string;
  readonly only: readonly string[] | undefined;
}

export interface DescribedProvider {
  readonly name: string;
  readonly source: string;
  readonly version: string;
  /** Of its resource types, by Terraform's names. */
  readonly tokens: ReadonlyMap<string, string>;
}

export function addedProviders(dir: string): AddedProvider[] {
  const owner = findOwner(resolve(dir));
  const entries = [owner, ...sharedOwners(owner)].flatMap(entriesOf);
  return entries
    .filter(({ record }) => record.source === BASE_PLUGIN.name)
    .map((entry) => {
      const { provider = entry.name, packageName } = sdkIdentity(entry);
      const { record, options } = entry;
      return { name: provider, packageName, args: record.parameters, dir: entry.owner.dir, only: options.only };
    });
}

/** Fetches the provider if it must, and changes nothing in the project. */
export async function describeProvider(request: Omit<SchemaRequest, "source">): Promise<DescribedProvider> {
  const context = { projectDir: request.dir, env: request.env, log: request.log };
  const { pin, schema } = await findProvider(context, request);
  const { name, source, version } = pin;
  const tokens = new Map(Array.from(packageTokens(name, schema).resources, ([token, type]) => [type, token]));
  return { name, source, version, tokens };
}

/** A state names a public registry in full. Someone who has set a registry of their own means that one instead. */
export async function sourceFor(stateSource: string, { dir, env, log }: Place): Promise<string> {
  const address = parseAddress(stateSource, env);
  const isPublic = PUBLIC_HOSTS.some((host) => host === address.host);
  if (!isPublic || !env.PURLIN_TERRAFORM_REGISTRY) return formatAddress(address);
  const mirrored = await mirrorOrigin({ projectDir: dir, env, log }, address).versions();
  return mirrored.length > 0 ? formatAddress(address) : `${address.namespace}/${address.type}`;
}
