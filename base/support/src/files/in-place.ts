// For a file that can be written but not replaced: it is mounted on its own, or its folder is closed to us.
import type * as ChildProcess from "node:child_process";
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { errorCode } from "../errors.js";
import { parseSmallObject } from "../json.js";
import { MEGABYTE } from "../limits.js";

const REFUSALS = new Set<string | undefined>(["EACCES", "EPERM", "EROFS", "EBUSY", "EXDEV"]);
const PERMISSION_BITS = 0o777;

/** The part past the old end goes first, so that a full disk shows while the old content is whole. */
const COPY_SCRIPT = `
const [draft, file] = [3, 4];
const [size, oldSize] = [fs.fstatSync(draft).size, fs.fstatSync(file).size];
const buffer = Buffer.allocUnsafe(${MEGABYTE});
function copyRange(position, end) {
  while (position < end) {
    const count = fs.readSync(draft, buffer, 0, Math.min(buffer.length, end - position), position);
    position += fs.writeSync(file, buffer, 0, count, position);
  }
}
for (const signal of ["SIGHUP", "SIGINT", "SIGTERM", "SIGXFSZ"]) process.on(signal, () => {});
try {
  copyRange(oldSize, size);
  copyRange(0, Math.min(size, oldSize));
  fs.ftruncateSync(file, size);
  fs.fsyncSync(file);
} catch ({ code, syscall, message }) {
  fs.ftruncateSync(file, oldSize);
  console.log(JSON.stringify({ code, syscall, message }));
}`;

/** A process in a session of its own makes the copy, so that it gets to the end even if this one is killed. */
function overwrite(draft: number, file: number): void {
  const { spawnSync } = require("node:child_process") as typeof ChildProcess;
  const stdio: ChildProcess.StdioOptions = ["ignore", "pipe", "ignore", draft, file];
  const options = { stdio, detached: true, env: {}, windowsHide: true };
  const { error, status, stdout } = spawnSync(process.execPath, ["-e", COPY_SCRIPT], options);
  if (error) throw error;
  if (status === 0 && stdout.length === 0) return;
  const failure = parseSmallObject(stdout) ?? { syscall: "write", message: "the copy was interrupted" };
  throw Object.assign(new Error(), failure);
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
