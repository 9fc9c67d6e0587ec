import type * as Fzstd from "fzstd";

/** Nothing, if the result would be longer than `limit`. */
export function unzstd(bytes: Buffer, limit: number): Buffer | undefined {
  const { Decompress } = require("fzstd") as typeof Fzstd;
  const blocks: Uint8Array[] = [];
  let length = 0;
  const stream = new Decompress((block) => {
    length += block.length;
    // The stream has no other way to be stopped.
    if (length > limit) throw new RangeError("The limit is reached.");
    blocks.push(block);
  });
  try {
    stream.push(bytes, true);
  } catch (error) {
    if (length > limit) return undefined;
    throw error;
  }
  return Buffer.concat(blocks);
}
