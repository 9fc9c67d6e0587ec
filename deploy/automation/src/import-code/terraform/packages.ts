// The package for each provider that a state names. Finding them changes nothing in the project.
import { join } from "node:path";
import { loadPackage } from "@purlin/packaging";
import { addedProviders, describeProvider, sourceFor, type AddedProvider } from "@purlin/packaging/terraform";
import type { PackageModel } from "@purlin/schema";
import { isUserError } from "@purlin/support";
import { readIfPresent } from "@purlin/support/files";
import { UserError } from "../../error-codes.js";
import type { Workspace } from "../../workspace/index.js";
import { BAD_IMPORT } from "../document.js";
import type { StateObject, TerraformState } from "./state-file.js";

export const BRIDGE = "terraform-provider";

/** The whole package of a provider with more types takes long to generate and to compile against. */
const MOST_TYPES_ADDED_WHOLE = 300;
const LOCKED_VERSION = /^provider "([^"]+)" \{\s+version\s*=\s*"([^"]+)"/gm;

export interface ProviderPackage {
  /** With only the types that the state has. */
  readonly model: PackageModel;
  /** By Terraform's names. */
  readonly tokens: ReadonlyMap<string, string>;
  /** As the project has it now. */
  readonly added: AddedProvider | undefined;
  /** What `package add` must be given, unless the project has all that is needed. */
  readonly addition?: Pick<AddedProvider, "args" | "dir" | "only">;
}

/** By the provider's name. */
export type ProviderPackages = ReadonlyMap<string, ProviderPackage>;

export const providerNameOf = ({ provider }: StateObject): string => provider.source.split("/").at(-1)!;

const withoutHost = (source: string): string => source.split("/").slice(-2).join("/");

/** A state does not say which versions wrote it. The lock file beside it does. */
function lockedVersion(folder: string, source: string): string | undefined {
  const text = readIfPresent(join(folder, ".terraform.lock.hcl"))?.toString() ?? "";
  const locked = [...text.matchAll(LOCKED_VERSION)];
  const exact = locked.find(([, address]) => address === source);
  return (exact ?? locked.find(([, address]) => withoutHost(address!) === withoutHost(source)))?.[2];
}

function additionFor(
  added: AddedProvider | undefined,
  fresh: Pick<AddedProvider, "args" | "dir">,
  { classNames, typeCount }: { readonly classNames: readonly string[]; readonly typeCount: number },
): ProviderPackage["addition"] {
  if (!added) return { ...fresh, only: typeCount > MOST_TYPES_ADDED_WHOLE ? classNames : undefined };
  const { only } = added;
  if (!only || classNames.every((name) => only.includes(name))) return undefined;
  return { ...added, only: [...new Set([...only, ...classNames])] };
}

async function findPackage(
  { project, env, context }: Workspace,
  objects: readonly StateObject[],
  folder: string,
): Promise<ProviderPackage> {
  const [first] = objects as [StateObject];
  const added = addedProviders(project.dir).find(({ name }) => name === providerNameOf(first));
  const place = { dir: added?.dir ?? project.dir, env, log: (message: string) => context.notice?.(message) };
  const { source } = first.provider;
  const args = added?.args ?? [await sourceFor(source, place), lockedVersion(folder, source) ?? []].flat();
  const provider = await describeProvider({ ...place, args, restoring: added !== undefined });
  const classNames = objects.map(({ type, address }) => {
    const token = provider.tokens.get(type);
    if (token) return token.slice(token.lastIndexOf(":") + 1);
    throw new UserError(`Version ${provider.version} of ${provider.source} has no type ${type}, which ${address} is.`, {
      code: BAD_IMPORT,
      fix: `Add the version that Terraform uses: purlin package add ${BRIDGE} ${withoutHost(source)} VERSION`,
    });
  });
  const only = [...new Set(classNames)].sort();
  const exact = { ...place, args: [provider.source, provider.version] };
  const { model } = await loadPackage({ ...exact, source: BRIDGE, only, restoring: added !== undefined });
  const size = { classNames: only, typeCount: provider.tokens.size };
  const addition = additionFor(added, { args: exact.args, dir: exact.dir }, size);
  return { model, tokens: provider.tokens, added, addition };
}

function requireOneSource(name: string, objects: readonly StateObject[]): void {
  const sources = new Set(objects.map(({ provider }) => withoutHost(provider.source)));
  if (sources.size === 1) return;
  throw new UserError(`The state has several providers named ${name}: ${[...sources].join(", ")}.`, {
    code: BAD_IMPORT,
    fix: "A project can have only one. Choose it with `terraform state replace-provider`.",
  });
}

export async function findPackages(workspace: Workspace, state: TerraformState): Promise<ProviderPackages> {
  const packages = new Map<string, ProviderPackage>();
  for (const name of new Set(state.objects.map(providerNameOf))) {
    const objects = state.objects.filter((object) => providerNameOf(object) === name);
    requireOneSource(name, objects);
    const explain = (cause: unknown): never => {
      if (!isUserError(cause) || cause.code === BAD_IMPORT) throw cause;
      const { address, provider } = objects[0]!;
      const problem = `The provider ${provider.source}, which ${address} needs, is not available.\n${cause.problem}`;
      const fix = `Nothing was changed. You can add it first, from a file too, with \`purlin package add ${BRIDGE}\`.`;
      throw new UserError(problem, { code: "import/invalid", fix, cause });
    };
    packages.set(name, await findPackage(workspace, objects, state.folder).catch(explain));
  }
  return packages;
}
