// HPACK's Huffman code is canonical, so the length of each byte's code (RFC 7541, appendix B) defines all of it.
import { ProtocolError } from "./frames.js";

const CODE_LENGTHS: readonly number[] = [
  13, 23, 28, 28, 28, 28, 28, 28, 28, 24, 30, 28, 28, 30, 28, 28, 28, 28, 28, 28, 28, 28, 30, 28, 28, 28, 28, 28, 28,
  28, 28, 28, 6, 10, 10, 12, 13, 6, 8, 11, 10, 10, 8, 11, 8, 6, 6, 6, 5, 5, 5, 6, 6, 6, 6, 6, 6, 6, 7, 8, 15, 6, 12, 10,
  13, 6, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 8, 7, 8, 13, 19, 13, 14, 6, 15, 5, 6, 5, 6,
  5, 6, 6, 6, 5, 7, 7, 6, 6, 6, 5, 6, 7, 6, 5, 5, 6, 7, 7, 7, 7, 7, 15, 11, 14, 13, 28, 20, 22, 20, 20, 22, 22, 22, 23,
  22, 23, 23, 23, 23, 23, 24, 23, 24, 24, 22, 23, 24, 23, 23, 23, 23, 21, 22, 23, 22, 23, 23, 24, 22, 21, 20, 22, 22,
  23, 23, 21, 23, 22, 22, 24, 21, 22, 23, 23, 21, 21, 22, 21, 23, 22, 23, 23, 20, 22, 22, 22, 23, 22, 22, 23, 26, 26,
  20, 19, 22, 23, 22, 25, 26, 26, 26, 27, 27, 26, 24, 25, 19, 21, 26, 27, 27, 26, 27, 24, 21, 21, 26, 26, 28, 27, 27,
  27, 20, 24, 20, 21, 22, 21, 21, 23, 22, 22, 25, 25, 24, 24, 26, 23, 26, 27, 26, 26, 27, 27, 27, 27, 27, 28, 27, 27,
  27, 27, 27, 26,
];
const LONGEST_CODE = 30;
const LONGEST_PADDING = 7;

/** By code length, the bytes in the order of their codes. */
const bytesByLength: number[][] = Array.from({ length: LONGEST_CODE + 1 }, () => []);
CODE_LENGTHS.forEach((length, byte) => bytesByLength[length]!.push(byte));

export function decodeHuffman(coded: Buffer): Buffer {
  const decoded: number[] = [];
  let length = 0;
  // How far the bits read so far are past the first code of their length.
  let rank = 0;
  for (const byte of coded) {
    for (let shift = 7; shift >= 0; shift--) {
      const candidates = bytesByLength[++length];
      if (!candidates) throw new ProtocolError("A header has a bad Huffman code.");
      rank = rank * 2 + ((byte >> shift) & 1);
      if (rank >= candidates.length) {
        rank -= candidates.length;
        continue;
      }
      decoded.push(candidates[rank]!);
      length = 0;
      rank = 0;
    }
  }
  if (length > LONGEST_PADDING) throw new ProtocolError("A header ends inside a Huffman code.");
  return Buffer.from(decoded);
}
