// The frames of HTTP/2 (RFC 9113): their numbers, and how they are cut from and put into a stream of bytes.

export const FrameType = {
  data: 0,
  headers: 1,
  reset: 3,
  settings: 4,
  ping: 6,
  goAway: 7,
  windowUpdate: 8,
  continuation: 9,
} as const;

export const Flag = { endStream: 0x1, ack: 0x1, endHeaders: 0x4, padded: 0x8, priority: 0x20 } as const;

export const Setting = { enablePush: 2, maxConcurrentStreams: 3, initialWindowSize: 4 } as const;

export const CLIENT_PREFACE: Buffer = Buffer.from("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n");
/** Every peer accepts this size, and we never allow a larger one. */
export const LARGEST_PAYLOAD = 16_384;
export const NO_BYTES: Buffer = Buffer.alloc(0);

const HEADER_BYTES = 9;
const PRIORITY_BYTES = 5;
const WITHOUT_RESERVED_BIT = 0x7fff_ffff;

export interface Frame {
  readonly type: number;
  readonly flags: number;
  /** 0 for the connection as a whole. */
  readonly streamId: number;
  readonly payload: Buffer;
}

/** The peer broke the protocol, so nothing more on the connection can be trusted. */
export class ProtocolError extends Error {}

export function readUInt31(bytes: Buffer, offset: number): number {
  return bytes.readUInt32BE(offset) & WITHOUT_RESERVED_BIT;
}

export function frameHeader({ type, flags, streamId, payload }: Frame): Buffer {
  const header = Buffer.allocUnsafe(HEADER_BYTES);
  header.writeUInt32BE(payload.length * 256 + type, 0);
  header[4] = flags;
  header.writeUInt32BE(streamId, 5);
  return header;
}

/** The payload of a data or headers frame, without its padding and priority. */
export function contentOf({ type, flags, payload }: Frame): Buffer {
  const isPadded = (flags & Flag.padded) !== 0;
  const hasPriority = type === FrameType.headers && (flags & Flag.priority) !== 0;
  if (!isPadded && !hasPriority) return payload;
  const start = (isPadded ? 1 : 0) + (hasPriority ? PRIORITY_BYTES : 0);
  const end = payload.length - (isPadded ? (payload[0] ?? 0) : 0);
  if (end < start) throw new ProtocolError("A frame has more padding than bytes.");
  return payload.subarray(start, end);
}

export class FrameReader {
  private rest = NO_BYTES;

  /** `preface` is what must come before the first frame. */
  constructor(private preface: Buffer) {}

  /** The frames that `chunk` completes. */
  read(chunk: Buffer): Frame[] {
    const bytes = this.rest.length > 0 ? Buffer.concat([this.rest, chunk]) : chunk;
    const frames: Frame[] = [];
    let offset = this.skipPreface(bytes);
    while (bytes.length - offset >= HEADER_BYTES) {
      const size = bytes.readUInt32BE(offset) >>> 8;
      if (size > LARGEST_PAYLOAD) throw new ProtocolError("The peer does not speak HTTP/2.");
      const end = offset + HEADER_BYTES + size;
      if (end > bytes.length) break;
      const streamId = readUInt31(bytes, offset + 5);
      const payload = bytes.subarray(offset + HEADER_BYTES, end);
      frames.push({ type: bytes[offset + 3]!, flags: bytes[offset + 4]!, streamId, payload });
      offset = end;
    }
    this.rest = bytes.subarray(offset);
    return frames;
  }

  private skipPreface(bytes: Buffer): number {
    const size = Math.min(this.preface.length, bytes.length);
    if (size === 0) return 0;
    if (this.preface.compare(bytes, 0, size, 0, size) !== 0) throw new ProtocolError("The peer does not speak HTTP/2.");
    this.preface = this.preface.subarray(size);
    return size;
  }
}
