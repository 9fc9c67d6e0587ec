// `package add`.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { diffPackages, type Change, type PackageModel } from "@purlin/schema";
import { refuseNodeFlags, type BuildRequest } from "../packages/build.js";
import { withLanguageChanges } from "../packages/language-changes.js";
import { loadWithSecretFields, type LoadedPackage } from "../packages/load.js";
import { looksLikePath, recordedPath } from "../packages/paths.js";
import { runtimeChoice } from "./dependencies.js";
import { entriesOf, languageOf, type Entry, type Source } from "./entries.js";
import { sdkIdentity } from "./identity.js";
import { linkerOf, withGivenName } from "./linkers/index.js";
import { givenOptions, type SavedOptions } from "./owner-manifest.js";
import { enclosingOwner, findOwner, isNodeOwner, sharedOwners, workspaceOwner, type Owner } from "./owners.js";
import { isSameSource, keyFor, predecessorOf } from "./placement.js";
import { saveRecord } from "./record.js";
import { generatedModel, packageNameOf, selectedPart } from "./sdk-model.js";
import { writeSdk, type WrittenSdk } from "./write-sdk.js";

export interface AddRequest extends BuildRequest, SavedOptions {
  /** Adds it at the workspace's root, for all its projects. */
  readonly workspace?: boolean;
  /** Replaces another package that has its name. */
  readonly force?: boolean;
  /** Forgets the flags that it was added with before. */
  readonly reset?: boolean;
}

export interface AddedPackage extends WrittenSdk {
  /** How a program imports it. */
  readonly importLine: string;
  /** What the package depends on and its owner has not installed. */
  readonly missing: readonly string[];
  /** The earlier flags that still apply. */
  readonly kept: SavedOptions;
  /** What changed for the code that uses it, if it replaces an SDK. */
  readonly upgrade?: { readonly from: string | undefined; readonly changes: readonly Change[] };
}

type Loaded = LoadedPackage & { readonly references: readonly string[] };

function sourceIn({ source, args }: Pick<AddRequest, "source" | "args">): Source {
  const [name = source, version] = looksLikePath(source) ? [] : source.split("@");
  return { source: name, version, parameters: args };
}

/** A plugin that is given with no version is pinned to the one that answered. */
function recordOf({ found: { record }, model }: LoadedPackage, earlier: Source | undefined): Source {
  const { source, parameters = [] } = record;
  const { extensionParameterization, parameterization = extensionParameterization } = model.spec;
  const answered = parameters.length > 0 ? parameterization?.baseProvider.version : model.version;
  const version = record.version ?? (looksLikePath(source) ? undefined : answered);
  return {
    source,
    version,
    parameters,
    isExtension: extensionParameterization !== undefined,
    pluginDownloadURL: earlier?.source === source ? earlier.pluginDownloadURL : undefined,
  };
}

/** The user's paths start at the current folder, and recorded ones at the owner's. */
function seenFrom({ dir }: Owner, given: AddRequest): AddRequest {
  const rebase = (word: string): string => {
    const isPath = existsSync(resolve(given.dir, word)) && (looksLikePath(word) || word.includes("."));
    return isPath && resolve(given.dir) !== dir ? recordedPath(dir, resolve(given.dir, word)) : word;
  };
  return {
    ...given,
    dir,
    source: rebase(given.source),
    args: given.args.map(rebase),
    references: given.references?.map(rebase),
    overlay: given.overlay && recordedPath(dir, resolve(given.dir, given.overlay)),
    docs: given.docs && recordedPath(dir, resolve(given.dir, given.docs)),
  };
}

function withSameSource(owner: Owner, request: AddRequest): Entry | undefined {
  const matching = entriesOf(owner).filter(({ record }) =>
    isSameSource(record, owner.dir, sourceIn(request), request.dir),
  );
  return matching.find(({ options }) => options.name === request.name) ?? matching[0];
}

/** A package that the workspace shares is upgraded there, and not copied. */
function chooseOwner(given: AddRequest): Owner {
  if (given.workspace) return workspaceOwner(given.dir);
  const nearest = findOwner(given.dir);
  if (!isNodeOwner(nearest)) return nearest;
  const holder = [nearest, ...sharedOwners(nearest)].find((owner) => withSameSource(owner, given));
  return holder ?? enclosingOwner(nearest) ?? nearest;
}

/** An earlier `--version` would mislabel a source that is now asked for in another version. */
function keptOptions(earlier: Entry | undefined, request: AddRequest): SavedOptions {
  if (!earlier || request.reset) return {};
  const [{ record, options }, asked] = [earlier, sourceIn(request)];
  const isTerraform = record.source === "terraform-provider";
  const [before, after] = [record, asked].map((source) => (isTerraform ? source.parameters[1] : source.version));
  const overridden = Object.keys(givenOptions(request));
  if (after !== undefined && after !== before) overridden.push("version");
  return Object.fromEntries(Object.entries(options).filter(([key]) => !overridden.includes(key)));
}

function requestAfter(earlier: Entry | undefined, request: AddRequest): AddRequest {
  const downloadUrl =
    earlier?.record.source === sourceIn(request).source ? earlier.record.pluginDownloadURL : undefined;
  return { ...request, downloadUrl, ...keptOptions(earlier, request) };
}

/** Only its schema tells that a package from another path upgrades an entry, whose flags may then change how it loads. */
async function loadAsUpgrade(owner: Owner, request: AddRequest): Promise<[Loaded, Entry | undefined]> {
  const load = (earlier: Entry | undefined): Promise<Loaded> => loadWithSecretFields(requestAfter(earlier, request));
  const guess = withSameSource(owner, request);
  const loaded = await load(guess);
  const { name } = loaded.model;
  // The same path, such as /dev/stdin, may hold another provider now.
  if (guess && (sdkIdentity(guess).provider ?? name) === name) return [loaded, guess];
  const namesake = predecessorOf(entriesOf(owner), name, recordOf(loaded, undefined));
  const isBeside = request.name !== undefined && request.name !== namesake?.options.name && !request.force;
  const earlier = isBeside ? undefined : namesake;
  const hasOtherFlags = !isDeepStrictEqual(requestAfter(guess, request), requestAfter(earlier, request));
  return [hasOtherFlags ? await load(earlier) : loaded, earlier];
}

async function upgradeOf(
  earlier: Entry | undefined,
  entry: Entry,
  model: PackageModel,
): Promise<AddedPackage["upgrade"]> {
  const made = earlier && (await generatedModel(earlier));
  if (!made) return undefined;
  const sides = [await selectedPart(made, earlier), await selectedPart(model, entry)] as const;
  const { changes } = await withLanguageChanges(diffPackages(...sides), sides, languageOf(entry));
  return { from: made.version, changes };
}

/** Generates into `sdks/NAME`, links that into the project, and records it. A refusal changes nothing. */
export async function addPackage(given: AddRequest): Promise<AddedPackage> {
  const startedAt = Date.now();
  const owner = chooseOwner(given);
  const linker = await linkerOf(owner);
  if (!isNodeOwner(owner)) refuseNodeFlags(given);
  const entries = entriesOf(owner);
  const asked = seenFrom(owner, given);
  const [found, earlier] = await loadAsUpgrade(owner, asked);
  const request = requestAfter(earlier, asked);
  const options = givenOptions({ ...request, references: found.references });
  const loaded = await withGivenName(found, { owner, options });
  const { model } = loaded;

  const record = recordOf(loaded, earlier?.record);
  const newcomer = {
    name: model.name,
    packageName: await packageNameOf(model, languageOf({ owner })),
    record,
    hasOwnName: Boolean(options.name),
    force: Boolean(given.force),
  };
  const entry: Entry = { owner, name: earlier?.name ?? keyFor(entries, newcomer), record, options };
  const replaced = entries.find(({ name }) => name === entry.name);
  await linker.check(entry, entries, newcomer, given);
  const upgrade = await upgradeOf(replaced, entry, model);

  const former = replaced && sdkIdentity(replaced).packageName;
  const runtime = isNodeOwner(owner) ? runtimeChoice(entry, given.dir).runtime : undefined;
  const written = await writeSdk(entry, loaded, { ...request, runtime }, startedAt);
  const missing = await linker.add(entry, written, given, former);
  await saveRecord(entry);
  const importLine = await linker.importLine(model);
  return { ...written, importLine, missing, kept: keptOptions(earlier, asked), upgrade };
}
