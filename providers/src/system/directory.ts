import { chmodSync, mkdirSync, readdirSync, rmdirSync, type BigIntStats } from "node:fs";
import type * as Api from "@purlin/sdk-nodejs/provider/hosting";
import { errorCode } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { Disk, Location } from "./disk.js";
import { alreadyExists, checkPathInputs, formatMode, identityOf, inspect, parseMode, refreshedId } from "./paths.js";
import { showsSecretPath, withSafeId, type PathInputs, type PathOutputs as Outputs } from "./paths.js";
import type { Origin } from "./surroundings.js";

const OWNER_READ_AND_ENTER = 0o500;
const SHOWN_ENTRIES = 5;

function outputsOf(stats: BigIntStats, parents: string[], origin: Origin): Outputs {
  return { mode: formatMode(stats.mode), __identity: identityOf(stats), __parents: parents, __origin: origin };
}

function notEmpty(shown: string, entries: readonly string[]): UserError {
  const listed = entries.slice(0, SHOWN_ENTRIES).join(", ") + (entries.length > SHOWN_ENTRIES ? " and more" : "");
  return new UserError(`${shown} was not deleted, because it still holds ${listed}.`, {
    code: "system/not-empty",
    fix: "Empty it, or set `retainOnDelete`. Resources inside it should build their path from its `path` output.",
  });
}

export class DirectoryResource implements Api.ResourceDefinition<PathInputs, Outputs> {
  readonly updatesForSecrecy = true;

  constructor(private readonly disk: Disk) {}

  check({ inputs }: Api.CheckRequest<PathInputs>): Api.Checked<PathInputs> {
    return checkPathInputs(inputs, OWNER_READ_AND_ENTER);
  }

  diff(request: Api.DiffRequest<PathInputs, Outputs>): Partial<Api.Changes> {
    const { inputs, previous } = request;
    this.disk.holdings.keepFolder(this.disk.locateSaved(previous).place);
    const changed = showsSecretPath(request) ? [...request.changed, "path"] : request.changed;
    return { ...this.disk.diffPath(inputs.path, previous), changed };
  }

  create(request: Api.CreateRequest<PathInputs>): Api.Created<Outputs> {
    return this.#make(request, this.disk.locateNew(request.inputs.path));
  }

  #make({ inputs, secretInputs }: Api.CreateRequest<PathInputs>, { place, origin }: Location): Api.Created<Outputs> {
    const { holdings, parents } = this.disk;
    const mode = inputs.mode === undefined ? undefined : parseMode(inputs.mode);
    const id = holdings.idFor(inputs.path, place, secretInputs);
    const made = parents.make(place);
    try {
      mkdirSync(place, { mode });
    } catch (error) {
      if (errorCode(error) !== "EEXIST") throw error;
      if (!parents.isFreeToTake(place)) throw alreadyExists(inputs.path, "directory");
    }
    // The umask may have taken bits away.
    if (mode !== undefined) chmodSync(place, mode);
    const stats = inspect(place)!;
    holdings.take(place, inputs.path, stats);
    return { id, outputs: outputsOf(stats, made, origin) };
  }

  /** Any directory at the path is accepted, since only an empty one is ever deleted. */
  read(request: Api.ReadRequest<PathInputs, Outputs>): Api.Found<PathInputs, Outputs> | undefined {
    const { id, previous, secretInputs } = request;
    const saved = previous?.outputs.__identity === undefined ? undefined : previous;
    const { place, origin } = saved ? this.disk.locateSaved(saved) : this.disk.locateNew(id);
    const stats = inspect(place);
    if (!stats?.isDirectory()) return undefined;
    if (!saved) this.disk.holdings.take(place, id, stats);
    const mode = saved?.inputs.mode === undefined ? undefined : formatMode(stats.mode);
    const outputs = outputsOf(stats, saved?.outputs.__parents ?? [], origin);
    return { id: refreshedId(id, secretInputs), inputs: { path: saved?.inputs.path ?? id, mode }, outputs };
  }

  update(request: Api.UpdateRequest<PathInputs, Outputs>): Api.Updated<Outputs> {
    return withSafeId(request, this.#change(request));
  }

  #change(request: Api.UpdateRequest<PathInputs, Outputs>): Api.Updated<Outputs> {
    const { inputs, previous } = request;
    const { place: path, origin } = this.disk.locateNext(inputs.path, previous);
    const stats = inspect(path);
    if (!stats?.isDirectory()) return this.#make(request, { place: path, origin });
    if (identityOf(stats) !== previous.outputs.__identity) {
      throw new UserError(`${inputs.path} is not the directory that this resource made, so it was left as it is.`, {
        code: "system/replaced",
        fix: "Run `purlin refresh` to accept it, and try again.",
      });
    }
    if (inputs.mode !== undefined) chmodSync(path, parseMode(inputs.mode));
    return { outputs: outputsOf(inspect(path)!, previous.outputs.__parents, origin) };
  }

  delete({ inputs, outputs, log }: Api.DeleteRequest<PathInputs, Outputs>): void {
    const { place, origin } = this.disk.locateSaved({ inputs, outputs });
    if (!this.disk.holdings.release(place, { path: inputs.path, identity: outputs.__identity })) return;
    if (this.disk.parents.goesWithContents(place)) return;
    const stats = inspect(place);
    const entries = stats?.isDirectory() ? readdirSync(place) : undefined;
    const isOriginal = stats !== undefined && identityOf(stats) === outputs.__identity;
    // In another checkout, nothing is the original.
    const mayBeCopy = origin.identity !== outputs.__origin?.identity;
    if (entries?.length === 0 && (isOriginal || mayBeCopy)) rmdirSync(place);
    else if (entries && isOriginal) throw notEmpty(inputs.path, entries);
    else if (stats) log.warn(`Something else has taken the place of ${inputs.path}, so it was not deleted.`);
    this.disk.parents.remove(place, outputs.__parents);
  }
}
