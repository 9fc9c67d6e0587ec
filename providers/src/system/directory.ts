import { chmodSync, mkdirSync, readdirSync, rmdirSync, type BigIntStats } from "node:fs";
import { resolve } from "node:path";
import type * as Api from "@purlin/sdk-nodejs/provider/resource-definition";
import { errorCode, UserError } from "@purlin/support";
import type { Parents } from "./parents.js";
import { alreadyExists, checkPathInputs, formatMode, identityOf, inspect, parseMode, pathId } from "./paths.js";
import type { PathInputs } from "./paths.js";

interface Outputs {
  mode: string;
  __identity: string;
  __parents: string[];
}

const OWNER_READ_AND_ENTER = 0o500;
const SHOWN_ENTRIES = 5;

function outputsOf(stats: BigIntStats, parents: string[]): Outputs {
  return { mode: formatMode(stats.mode), __identity: identityOf(stats), __parents: parents };
}

function notEmpty(shown: string, entries: readonly string[]): UserError {
  const listed = entries.slice(0, SHOWN_ENTRIES).join(", ") + (entries.length > SHOWN_ENTRIES ? " and more" : "");
  return new UserError(`${shown} was not deleted, because it still holds ${listed}.`, {
    code: "system/not-empty",
    fix: "Empty it, or set `retainOnDelete`. Resources inside it should build their path from its `path` output.",
  });
}

export class DirectoryResource implements Api.ResourceDefinition<PathInputs, Outputs> {
  constructor(
    private readonly cwd: string,
    private readonly parents: Parents,
  ) {}

  check({ inputs }: Api.CheckRequest<PathInputs>): Api.Checked<PathInputs> {
    return checkPathInputs(inputs, OWNER_READ_AND_ENTER);
  }

  diff({ inputs, previous }: Api.DiffRequest<PathInputs, Outputs>): Partial<Api.Changes> {
    const samePlace = resolve(this.cwd, inputs.path) === resolve(this.cwd, previous.inputs.path);
    return samePlace ? { replace: [], deleteBeforeReplace: true } : {};
  }

  create({ inputs, secretInputs }: Api.CreateRequest<PathInputs>): Api.Created<Outputs> {
    const path = resolve(this.cwd, inputs.path);
    const mode = inputs.mode === undefined ? undefined : parseMode(inputs.mode);
    const parents = this.parents.make(path);
    try {
      mkdirSync(path, { mode });
    } catch (error) {
      if (errorCode(error) !== "EEXIST") throw error;
      if (!this.parents.claim(path)) throw alreadyExists(inputs.path, "directory");
    }
    // The umask may have taken bits away.
    if (mode !== undefined) chmodSync(path, mode);
    return { id: pathId(inputs.path, secretInputs), outputs: outputsOf(inspect(path)!, parents) };
  }

  /** Any directory at the path is accepted, since only an empty one is ever deleted. */
  read({ id, previous }: Api.ReadRequest<PathInputs, Outputs>): Api.Found<PathInputs, Outputs> | undefined {
    const path = previous?.inputs.path ?? id;
    const stats = inspect(resolve(this.cwd, path));
    if (!stats?.isDirectory()) return undefined;
    const mode = previous?.inputs.mode === undefined ? undefined : formatMode(stats.mode);
    return { inputs: { path, mode }, outputs: outputsOf(stats, previous?.outputs.__parents ?? []) };
  }

  update(request: Api.UpdateRequest<PathInputs, Outputs>): Api.Updated<Outputs> {
    const { inputs, previous } = request;
    const path = resolve(this.cwd, inputs.path);
    const stats = inspect(path);
    if (!stats?.isDirectory()) return this.create(request);
    if (identityOf(stats) !== previous.outputs.__identity) {
      throw new UserError(`${inputs.path} is not the directory that this resource made, so it was left as it is.`, {
        code: "system/replaced",
        fix: "Run `purlin refresh` to accept it, and try again.",
      });
    }
    if (inputs.mode !== undefined) chmodSync(path, parseMode(inputs.mode));
    return { outputs: outputsOf(inspect(path)!, previous.outputs.__parents) };
  }

  delete({ inputs, outputs, log }: Api.DeleteRequest<PathInputs, Outputs>): void {
    const path = resolve(this.cwd, inputs.path);
    const stats = inspect(path);
    const entries = stats?.isDirectory() ? readdirSync(path) : undefined;
    if (entries?.length === 0) rmdirSync(path);
    else if (stats && entries && identityOf(stats) === outputs.__identity) throw notEmpty(inputs.path, entries);
    else if (stats) log.warn(`Something else has taken the place of ${inputs.path}, so it was not deleted.`);
    this.parents.remove(path, outputs.__parents);
  }
}
