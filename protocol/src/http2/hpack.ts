// Header compression (RFC 7541). We read all of it, and write plain literals: on loopback, bytes are cheaper than work.
import { ProtocolError } from "./frames.js";
import { decodeHuffman } from "./huffman.js";

export type Headers = Map<string, string>;
type Header = readonly [name: string, value: string];

/** Appendix A, in order. Most entries are a name with no value. */
const STATIC_TABLE: readonly Header[] = `
  :authority; :method=GET; :method=POST; :path=/; :path=/index.html; :scheme=http; :scheme=https; :status=200;
  :status=204; :status=206; :status=304; :status=400; :status=404; :status=500; accept-charset;
  accept-encoding=gzip, deflate; accept-language; accept-ranges; accept; access-control-allow-origin; age; allow;
  authorization; cache-control; content-disposition; content-encoding; content-language; content-length;
  content-location; content-range; content-type; cookie; date; etag; expect; expires; from; host; if-match;
  if-modified-since; if-none-match; if-range; if-unmodified-since; last-modified; link; location; max-forwards;
  proxy-authenticate; proxy-authorization; range; referer; refresh; retry-after; server; set-cookie;
  strict-transport-security; transfer-encoding; user-agent; vary; via; www-authenticate`
  .split(";")
  .map((entry) => {
    const [name = "", value = ""] = entry.trim().split("=");
    return [name, value];
  });

const DEFAULT_TABLE_SIZE = 4096;
const ENTRY_OVERHEAD = 32;

// The first bits of a field say what it is, and the rest of that byte starts a number.
const INDEXED = 0x80;
const ADDED_TO_TABLE = 0x40;
const TABLE_SIZE = 0x20;
const LITERAL = 0x00;
const HUFFMAN = 0x80;

function encodeText(text: string): Buffer[] {
  const bytes = Buffer.from(text, "latin1");
  if (bytes.length < 0x7f) return [Buffer.of(bytes.length), bytes];
  const length = [0x7f];
  let rest = bytes.length - 0x7f;
  for (; rest > 0x7f; rest >>>= 7) length.push((rest & 0x7f) | 0x80);
  return [Buffer.of(...length, rest), bytes];
}

export function encodeHeaders(headers: Readonly<Record<string, string>>): Buffer {
  const fields = Object.entries(headers).flatMap(([name, value]) => [
    Buffer.of(LITERAL),
    ...encodeText(name),
    ...encodeText(value),
  ]);
  // Saying that our table is empty satisfies a peer whatever limit it has set.
  return Buffer.concat([Buffer.of(TABLE_SIZE), ...fields]);
}

class BlockReader {
  private offset = 0;

  constructor(private readonly bytes: Buffer) {}

  peek(): number | undefined {
    return this.bytes[this.offset];
  }

  /** A number that starts in the bits of `mask`. */
  integer(mask: number): number {
    let value = this.byte() & mask;
    if (value < mask) return value;
    for (let scale = 1; ; scale *= 0x80) {
      const byte = this.byte();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
  }

  text(): string {
    const isCoded = (this.peek() ?? 0) >= HUFFMAN;
    const size = this.integer(HUFFMAN - 1);
    if (!(size <= this.bytes.length - this.offset)) throw new ProtocolError("A header is cut short.");
    const bytes = this.bytes.subarray(this.offset, this.offset + size);
    this.offset += size;
    return (isCoded ? decodeHuffman(bytes) : bytes).toString("latin1");
  }

  private byte(): number {
    const byte = this.bytes[this.offset++];
    if (byte === undefined) throw new ProtocolError("A header is cut short.");
    return byte;
  }
}

function sizeOf([name, value]: Header): number {
  return name.length + value.length + ENTRY_OVERHEAD;
}

/** Must see every header block of its connection, in order, since each can change the table. */
export class HeaderDecoder {
  /** Newest first. */
  private readonly table: Header[] = [];
  private size = 0;
  private limit = DEFAULT_TABLE_SIZE;

  decodeInto(headers: Headers, block: Buffer): void {
    const reader = new BlockReader(block);
    for (let first = reader.peek(); first !== undefined; first = reader.peek()) {
      const header = this.field(reader, first);
      if (header) headers.set(header[0], header[1]);
    }
  }

  private field(reader: BlockReader, first: number): Header | undefined {
    if (first >= INDEXED) return this.entry(reader.integer(INDEXED - 1));
    if (first >= ADDED_TO_TABLE) return this.add(this.literal(reader, ADDED_TO_TABLE - 1));
    if (first < TABLE_SIZE) return this.literal(reader, 0x0f);
    this.limit = reader.integer(TABLE_SIZE - 1);
    if (!(this.limit <= DEFAULT_TABLE_SIZE)) throw new ProtocolError("The header table is too large.");
    this.evict();
    return undefined;
  }

  private literal(reader: BlockReader, mask: number): Header {
    const index = reader.integer(mask);
    const name = index === 0 ? reader.text() : this.entry(index)[0];
    return [name, reader.text()];
  }

  private entry(index: number): Header {
    const header = index > STATIC_TABLE.length ? this.table[index - STATIC_TABLE.length - 1] : STATIC_TABLE[index - 1];
    if (!header) throw new ProtocolError("A header refers to an entry that does not exist.");
    return header;
  }

  private add(header: Header): Header {
    this.table.unshift(header);
    this.size += sizeOf(header);
    this.evict();
    return header;
  }

  private evict(): void {
    while (this.size > this.limit) this.size -= sizeOf(this.table.pop()!);
  }
}
