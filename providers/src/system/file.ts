import { isUtf8 } from "node:buffer";
import type { BigIntStats } from "node:fs";
import type * as Api from "@purlin/sdk-nodejs/provider/hosting";
import { errorCode } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { Disk, Location } from "./disk.js";
import {
  createFile,
  LARGEST_FILE_BYTES,
  readRegularFile,
  removeFile,
  replaceFile,
  type FileOnDisk,
} from "./file-io.js";
import { alreadyExists, checkPathInputs, formatMode, identityOf, inspect, parseMode } from "./paths.js";
import { refreshedId, sha256, showsSecretPath, withSafeId, type PathInputs, type PathOutputs } from "./paths.js";

interface Inputs extends PathInputs {
  content: string;
}

interface Outputs extends PathOutputs {
  sha256: string;
}

const OWNER_READ = 0o400;
const OWNER_ONLY = 0o600;
const GROUP_AND_OTHERS = 0o077;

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
  kept: Pick<Outputs, "__parents" | "__origin">,
  secret: boolean,
): Api.Updated<Outputs> {
  const outputs = {
    mode: formatMode(stats.mode),
    sha256: sha256(content),
    __identity: identityOf(stats),
    ...kept,
  };
  // The hash of a short secret gives it away.
  return { outputs, secretOutputs: secret ? ["sha256"] : [] };
}

function isOpenToOthers(mode: string): boolean {
  return process.platform !== "win32" && (parseMode(mode) & GROUP_AND_OTHERS) !== 0;
}

function chosenMode({ mode }: Inputs, secret: boolean): number | undefined {
  if (mode !== undefined) return parseMode(mode);
  return secret ? OWNER_ONLY : undefined;
}

export class FileResource implements Api.ResourceDefinition<Inputs, Outputs> {
  readonly updatesForSecrecy = true;

  constructor(private readonly disk: Disk) {}

  check({ inputs }: Api.CheckRequest<Inputs>): Api.Checked<Inputs> {
    if (/[/\\]$/.test(inputs.path)) {
      return { failures: [{ property: "path", reason: "path ends in a slash. Use system.Directory for a folder." }] };
    }
    return checkPathInputs(inputs, OWNER_READ);
  }

  diff(request: Api.DiffRequest<Inputs, Outputs>): Partial<Api.Changes> {
    const { inputs, previous, secretInputs, savedSecrets } = request;
    const changed = [...request.changed];
    if (secretInputs.has("content")) {
      if (inputs.mode === undefined && isOpenToOthers(previous.outputs.mode)) changed.push("mode");
      if (!savedSecrets?.has("sha256")) changed.push("content");
    }
    if (showsSecretPath(request)) changed.push("path");
    return { ...this.disk.diffPath(inputs.path, previous), changed };
  }

  create(request: Api.CreateRequest<Inputs>): Api.Created<Outputs> {
    return this.#write(request, this.disk.locateNew(request.inputs.path));
  }

  #write({ inputs, secretInputs }: Api.CreateRequest<Inputs>, { place, origin }: Location): Api.Created<Outputs> {
    const { holdings, parents } = this.disk;
    const secret = secretInputs.has("content");
    const id = holdings.idFor(inputs.path, place, secretInputs);
    const made = parents.make(place);
    try {
      const stats = createFile(place, inputs.content, chosenMode(inputs, secret));
      holdings.take(place, inputs.path, stats);
      return { id, ...result(inputs.content, stats, { __parents: made, __origin: origin }, secret) };
    } catch (error) {
      parents.remove(place, made);
      throw errorCode(error) === "EEXIST" ? alreadyExists(inputs.path, "file") : error;
    }
  }

  read({ id, previous, secretInputs, log }: Api.ReadRequest<Inputs, Outputs>): Api.Found<Inputs, Outputs> | undefined {
    const saved = previous?.outputs.__identity === undefined ? undefined : previous;
    const shown = saved?.inputs.path ?? id;
    const { place: path, origin } = saved ? this.disk.locateSaved(saved) : this.disk.locateNew(id);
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
    const mode = formatMode(stats.mode);
    // With no `mode`, secret content asks for a private file, and an import must describe the file as it is.
    const needsMode = saved ? saved.inputs.mode !== undefined : secretInputs.has("content") && isOpenToOthers(mode);
    const inputs = { path: shown, content: bytes.toString(), mode: needsMode ? mode : undefined };
    const kept = { __parents: saved?.outputs.__parents ?? [], __origin: origin };
    if (!saved) this.disk.holdings.take(path, id, stats);
    return { id: refreshedId(id, secretInputs), inputs, ...result(bytes, stats, kept, secretInputs.has("content")) };
  }

  update(request: Api.UpdateRequest<Inputs, Outputs>): Api.Updated<Outputs> {
    return withSafeId(request, this.#rewrite(request));
  }

  #rewrite(request: Api.UpdateRequest<Inputs, Outputs>): Api.Updated<Outputs> {
    const { inputs, previous, secretInputs } = request;
    const { place: path, origin } = this.disk.locateNext(inputs.path, previous);
    const found = readRegularFile(path);
    if (!found) return this.#write(request, { place: path, origin });
    const standing = standingOf(found, previous.outputs);
    const secret = secretInputs.has("content");
    const mode = chosenMode(inputs, secret) ?? parseMode(formatMode(found.stats.mode));
    // An interrupted run may have written the new content without saving that it did.
    const losesNothing = standing === "ours" || found.bytes?.equals(Buffer.from(inputs.content));
    if (!losesNothing && standing === "foreign") throw alreadyExists(inputs.path, "file");
    const stats = losesNothing && replaceFile(path, found.stats, inputs.content, mode);
    if (!stats) throw editedElsewhere(inputs.path);
    this.disk.holdings.take(path, inputs.path, stats);
    return result(inputs.content, stats, { __parents: previous.outputs.__parents, __origin: origin }, secret);
  }

  delete({ inputs, outputs, log }: Api.DeleteRequest<Inputs, Outputs>): void {
    const path = this.disk.locateSaved({ inputs, outputs }).place;
    if (!this.disk.holdings.release(path, { path: inputs.path, identity: outputs.__identity })) return;
    const found = readRegularFile(path);
    const standing = standingOf(found, outputs);
    if (found && standing !== "foreign") {
      if (standing === "edited" || !removeFile(path, found.stats)) throw editedElsewhere(inputs.path);
    } else if (inspect(path)) {
      log.warn(`Something else has taken the place of ${inputs.path}, so it was not deleted.`);
    }
    this.disk.parents.remove(path, outputs.__parents);
  }
}
