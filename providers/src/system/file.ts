import { isUtf8 } from "node:buffer";
import type { BigIntStats } from "node:fs";
import { resolve } from "node:path";
import type * as Api from "@purlin/sdk-nodejs/provider/resource-definition";
import { errorCode, UserError } from "@purlin/support";
import {
  createFile,
  LARGEST_FILE_BYTES,
  readRegularFile,
  removeFile,
  replaceFile,
  type FileOnDisk,
} from "./file-io.js";
import type { Parents } from "./parents.js";
import { alreadyExists, checkPathInputs, formatMode, identityOf, inspect, parseMode, pathId, sha256 } from "./paths.js";
import type { PathInputs } from "./paths.js";

interface Inputs extends PathInputs {
  content: string;
}

interface Outputs {
  mode: string;
  sha256: string;
  __identity: string;
  __parents: string[];
}

const OWNER_READ = 0o400;
const OWNER_ONLY = 0o600;

/** A file with the saved content is ours even after a fresh checkout, since nothing in it can be lost. */
function standingOf(found: FileOnDisk | undefined, saved: Outputs): "ours" | "edited" | "foreign" {
  if (!found) return "foreign";
  if (found.bytes && sha256(found.bytes) === saved.sha256) return "ours";
  return identityOf(found.stats) === saved.__identity ? "edited" : "foreign";
}

function editedElsewhere(path: string): UserError {
  return new UserError(`${path} has been edited since it was last written or read, so it was left as it is.`, {
    code: "system/edited",
    fix: "Keep what you need of it, run `purlin refresh` to accept the edit, and try again.",
  });
}

function result(
  content: string | Buffer,
  stats: BigIntStats,
  parents: string[],
  secret: boolean,
): Api.Updated<Outputs> {
  const outputs = {
    mode: formatMode(stats.mode),
    sha256: sha256(content),
    __identity: identityOf(stats),
    __parents: parents,
  };
  // The hash of a short secret gives it away.
  return { outputs, secretOutputs: secret ? ["sha256"] : [] };
}

function chosenMode({ mode }: Inputs, secret: boolean): number | undefined {
  if (mode !== undefined) return parseMode(mode);
  return secret ? OWNER_ONLY : undefined;
}

export class FileResource implements Api.ResourceDefinition<Inputs, Outputs> {
  constructor(
    private readonly cwd: string,
    private readonly parents: Parents,
  ) {}

  check({ inputs }: Api.CheckRequest<Inputs>): Api.Checked<Inputs> {
    if (/[/\\]$/.test(inputs.path)) {
      return { failures: [{ property: "path", reason: "path ends in a slash. Use system.Directory for a folder." }] };
    }
    return checkPathInputs(inputs, OWNER_READ);
  }

  diff({ inputs, previous }: Api.DiffRequest<Inputs, Outputs>): Partial<Api.Changes> {
    const samePlace = resolve(this.cwd, inputs.path) === resolve(this.cwd, previous.inputs.path);
    return samePlace ? { replace: [], deleteBeforeReplace: true } : {};
  }

  create({ inputs, secretInputs }: Api.CreateRequest<Inputs>): Api.Created<Outputs> {
    const path = resolve(this.cwd, inputs.path);
    const secret = secretInputs.has("content");
    const parents = this.parents.make(path);
    try {
      const stats = createFile(path, inputs.content, chosenMode(inputs, secret));
      return { id: pathId(inputs.path, secretInputs), ...result(inputs.content, stats, parents, secret) };
    } catch (error) {
      this.parents.remove(path, parents);
      throw errorCode(error) === "EEXIST" ? alreadyExists(inputs.path, "file") : error;
    }
  }

  read({ id, previous, secretInputs, log }: Api.ReadRequest<Inputs, Outputs>): Api.Found<Inputs, Outputs> | undefined {
    const saved = previous?.outputs.__identity === undefined ? undefined : previous;
    const shown = saved?.inputs.path ?? id;
    const path = resolve(this.cwd, shown);
    if (!inspect(path)) return undefined;
    const found = readRegularFile(path);
    if (saved && standingOf(found, saved.outputs) === "foreign") {
      log.warn(`Something else has taken the place of ${shown}. It is left alone, and is no longer part of the stack.`);
      return undefined;
    }
    if (!found?.bytes || !(saved || isUtf8(found.bytes))) {
      const problem = `${shown} is not a regular file with at most ${LARGEST_FILE_BYTES / 1024 ** 2} MB of UTF-8 text.`;
      throw new UserError(problem, { code: "system/not-a-text-file" });
    }
    const { bytes, stats } = found;
    const mode = saved?.inputs.mode === undefined ? undefined : formatMode(stats.mode);
    const inputs = { path: shown, content: bytes.toString(), mode };
    return { inputs, ...result(bytes, stats, saved?.outputs.__parents ?? [], secretInputs.has("content")) };
  }

  update(request: Api.UpdateRequest<Inputs, Outputs>): Api.Updated<Outputs> {
    const { inputs, previous, secretInputs } = request;
    const path = resolve(this.cwd, inputs.path);
    const found = readRegularFile(path);
    if (!found) return this.create(request);
    const standing = standingOf(found, previous.outputs);
    const secret = secretInputs.has("content");
    const mode = chosenMode(inputs, secret) ?? parseMode(formatMode(found.stats.mode));
    // An interrupted run may have written the new content without saving that it did.
    const losesNothing = standing === "ours" || found.bytes?.equals(Buffer.from(inputs.content));
    if (!losesNothing && standing === "foreign") throw alreadyExists(inputs.path, "file");
    const stats = losesNothing && replaceFile(path, found.stats, inputs.content, mode);
    if (!stats) throw editedElsewhere(inputs.path);
    return result(inputs.content, stats, previous.outputs.__parents, secret);
  }

  delete({ inputs, outputs, log }: Api.DeleteRequest<Inputs, Outputs>): void {
    const path = resolve(this.cwd, inputs.path);
    const found = readRegularFile(path);
    const standing = standingOf(found, outputs);
    if (found && standing !== "foreign") {
      if (standing === "edited" || !removeFile(path, found.stats)) throw editedElsewhere(inputs.path);
    } else if (inspect(path)) {
      log.warn(`Something else has taken the place of ${inputs.path}, so it was not deleted.`);
    }
    this.parents.remove(path, outputs.__parents);
  }
}
