import { createHash } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../error-codes.js";
import { DownloadError, type Chunk } from "./http.js";
import type { Origin } from "./origins.js";

const RETRY_DELAYS_MS = [100, 400, 1600];
const PROGRESS_INTERVAL_MS = 200;
const MOST_ARCHIVE_BYTES = 4 * 1024 ** 3;

export type ReportBytes = (receivedBytes: number, totalBytes: number | undefined) => void;

export async function withRetries<T>(attempt: () => Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof DownloadError && error.mayPass)) throw error;
      await sleep(delay, undefined, { signal });
    }
  }
  return attempt();
}

async function* counted(chunks: AsyncIterable<Chunk>, report: ReportBytes): AsyncIterable<Uint8Array> {
  let received = 0;
  let reportedAt = 0;
  for await (const { bytes, totalBytes } of chunks) {
    received += bytes.length;
    if (Math.max(received, totalBytes ?? 0) > MOST_ARCHIVE_BYTES) {
      throw new DownloadError("The archive is larger than the limit of 4 GB.", 200);
    }
    if (Date.now() - reportedAt >= PROGRESS_INTERVAL_MS || received === totalBytes) {
      reportedAt = Date.now();
      report(received, totalBytes);
    }
    yield bytes;
  }
}

/** Saves the archive from the first origin that has it. */
export async function downloadArchive(
  origins: readonly Origin[],
  version: string,
  file: string,
  { report, signal }: { report: ReportBytes; signal?: AbortSignal },
): Promise<void> {
  const problems: string[] = [];
  for (const origin of origins) {
    try {
      return await withRetries(
        () => pipeline(counted(origin.archive(version), report), createWriteStream(file)),
        signal,
      );
    } catch (error) {
      if (!(error instanceof DownloadError)) throw error;
      problems.push(error.problem);
    }
  }
  throw new DownloadError(problems.join("\n"));
}

export async function verifyChecksum(file: string, expected: Uint8Array, label: string): Promise<void> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(file), hash);
  const [actual, wanted] = [hash.digest("hex"), Buffer.from(expected).toString("hex")];
  if (actual === wanted) return;
  throw new UserError(`The archive of the ${label} has the SHA-256 checksum ${actual}, and not ${wanted}.`, {
    code: "plugin/bad-checksum",
    fix: "Nothing was installed. Check the version and where it comes from.",
  });
}
