// For a file that can be written but not replaced: it is mounted on its own, or its folder is closed to us.
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { errorCode } from "../errors.js";
import { MEGABYTE } from "../limits.js";

const REFUSALS = new Set<string | undefined>(["EACCES", "EPERM", "EROFS", "EBUSY", "EXDEV"]);
const PERMISSION_BITS = 0o777;

function copyRange(from: number, to: number, start: number, end: number): void {
  const buffer = Buffer.allocUnsafe(MEGABYTE);
  for (let position = start; position < end;) {
    const count = fs.readSync(from, buffer, 0, Math.min(buffer.length, end - position), position);
    position += fs.writeSync(to, buffer, 0, count, position);
  }
}

/** The part past the old end goes first, so that a full disk shows while the old content is whole. */
function overwrite(draft: number, file: number): void {
  const [size, oldSize] = [fs.fstatSync(draft).size, fs.fstatSync(file).size];
  try {
    copyRange(draft, file, oldSize, size);
  } catch (error) {
    fs.ftruncateSync(file, oldSize);
    throw error;
  }
  copyRange(draft, file, 0, Math.min(size, oldSize));
  fs.ftruncateSync(file, size);
  fs.fsyncSync(file);
}

/** Keeps a draft readable after a failed rename has removed it, since its content can be produced only once. */
export class InPlaceCopy {
  #draft: number | undefined;
  #spareDraft: string | undefined;

  constructor(
    private readonly path: string,
    private readonly mode: number | undefined,
  ) {}

  get hasDraft(): boolean {
    return this.#draft !== undefined;
  }

  hold(draft: string): void {
    this.#draft = fs.openSync(draft, "r");
  }

  /** Whether the folder refused the draft or its rename. Any other failure would strike the copy too. */
  canMend(error: unknown): boolean {
    const { syscall } = error as NodeJS.ErrnoException;
    return REFUSALS.has(errorCode(error)) && syscall === (this.hasDraft ? "rename" : "open");
  }

  makeSpareDraft(): string {
    this.#spareDraft = join(tmpdir(), `purlin-draft-${randomUUID()}`);
    fs.writeFileSync(this.#spareDraft, "", { flag: "wx", mode: 0o600 });
    return this.#spareDraft;
  }

  copy(): void {
    const file = fs.openSync(this.path, fs.constants.O_WRONLY);
    try {
      const wanted = this.mode ?? fs.fstatSync(file).mode;
      if ((wanted ^ fs.fstatSync(file).mode) & PERMISSION_BITS) fs.fchmodSync(file, wanted);
      overwrite(this.#draft!, file);
    } finally {
      fs.closeSync(file);
    }
  }

  close(): void {
    if (this.#draft !== undefined) fs.closeSync(this.#draft);
    if (this.#spareDraft) fs.rmSync(this.#spareDraft, { force: true });
  }
}
