import type * as Fzstd from "fzstd";
import { MEGABYTE } from "./limits.js";

const FRAME_MAGIC = 0xfd2fb528;
const [RUN_BLOCK, LARGEST_BLOCK] = [1, 128 * 1024];
/** The library moves its whole window after each block. Up to this size, which encoders use, that is allowed for. */
const USUAL_WINDOW = 8 * MEGABYTE;
/** zstd's own decoder refuses a larger one by default. */
const LARGEST_WINDOW = 128 * MEGABYTE;

interface FrameHeader {
  readonly end: number;
  readonly window: number;
  readonly checksumBytes: number;
}

/** RFC 8878, section 3.1.1.1. */
function readFrameHeader(bytes: Buffer, start: number): FrameHeader {
  const flags = bytes.readUInt8(start + 4);
  const isSingleSegment = (flags & 0x20) !== 0;
  const sizeAt = start + (isSingleSegment ? 5 : 6) + [0, 1, 2, 4][flags & 3]!;
  const sizeBytes = [Number(isSingleSegment), 2, 4, 8][flags >> 6]!;
  const descriptor = bytes.readUInt8(start + 5);
  const window = isSingleSegment
    ? bytes.readUIntLE(sizeAt, Math.min(sizeBytes, 6))
    : 2 ** (10 + (descriptor >> 3)) * (1 + (descriptor & 7) / 8);
  return { end: sizeAt + sizeBytes, window, checksumBytes: flags & 4 };
}

/** From the headers alone. Each block counts as a full one, and as more if it costs more to decode. */
function weighsMoreThan(bytes: Buffer, limit: number): boolean {
  let weight = 0;
  for (let offset = 0; offset < bytes.length && weight <= limit;) {
    if (bytes.readUInt32LE(offset) !== FRAME_MAGIC) {
      // A frame that is to be skipped. The library refuses whatever else this may be.
      offset += 8 + bytes.readUInt32LE(offset + 4);
      weight += LARGEST_BLOCK;
      continue;
    }
    const { end, window, checksumBytes } = readFrameHeader(bytes, offset);
    if (window > LARGEST_WINDOW) return true;
    offset = end;
    for (let isLast = false; !isLast && weight <= limit;) {
      const header = bytes.readUIntLE(offset, 3);
      const size = header >> 3;
      isLast = (header & 1) === 1;
      offset += 3 + (((header >> 1) & 3) === RUN_BLOCK ? 1 : size);
      weight += Math.max(size, LARGEST_BLOCK * Math.max(1, window / USUAL_WINDOW));
    }
    offset += checksumBytes;
  }
  return weight > limit;
}

/** Nothing, if the result may be longer than `limit`. */
export function unzstd(bytes: Buffer, limit: number): Buffer | undefined {
  try {
    if (weighsMoreThan(bytes, limit)) return undefined;
  } catch (cause) {
    throw new Error("it is cut short", { cause });
  }
  const { Decompress } = require("fzstd") as typeof Fzstd;
  const blocks: Uint8Array[] = [];
  new Decompress((block) => blocks.push(block)).push(bytes, true);
  return Buffer.concat(blocks);
}
