// Bytes into text, and back.
import { UserError } from "./error-codes.js";
import { errorCode } from "./errors.js";
import { positionAt } from "./line-index.js";

export interface TextEncoding {
  readonly charset: "utf-8" | "utf-16le" | "utf-16be";
  readonly bom: boolean;
}

export interface DecodedText {
  /** Without the byte order mark. Line ends are as they were. */
  readonly text: string;
  readonly encoding: TextEncoding;
}

const BOM = "\uFEFF";
const CHARSETS = ["utf-8", "utf-16le", "utf-16be"] as const;
const UNMARKED: TextEncoding = { charset: "utf-8", bom: false };

/** The inverse of `decodeText`, so that an edit keeps a file's encoding. */
export function encodeText({ text, encoding }: DecodedText): Buffer {
  const marked = encoding.bom ? BOM + text : text;
  if (encoding.charset === "utf-8") return Buffer.from(marked, "utf8");
  const bytes = Buffer.from(marked, "utf16le");
  return encoding.charset === "utf-16be" ? bytes.swap16() : bytes;
}

const MARKS = CHARSETS.map((charset) => {
  const encoding = { charset, bom: true };
  return { encoding, mark: encodeText({ text: "", encoding }) };
});

function notText(file: string, line?: number): UserError {
  return new UserError("The file is not UTF-8 text, nor UTF-16 with a byte order mark.", {
    code: "file/encoding",
    at: { file, line },
    fix: "Save it as UTF-8.",
  });
}

function firstBadLine(bytes: Buffer, { charset }: TextEncoding): number {
  const lossy = new TextDecoder(charset).decode(bytes);
  return positionAt(lossy, lossy.indexOf("\uFFFD")).line;
}

/** Reads UTF-8, or what a byte order mark names. */
export function decodeText(bytes: Buffer, file: string): DecodedText {
  const encoding = MARKS.find(({ mark }) => mark.equals(bytes.subarray(0, mark.length)))?.encoding ?? UNMARKED;
  try {
    const text = new TextDecoder(encoding.charset, { fatal: true }).decode(bytes);
    // UTF-16 with no mark is valid UTF-8, and would fail later with a message that misleads.
    if (text.slice(0, 2).includes("\0")) throw notText(file);
    return { text, encoding };
  } catch (error) {
    if (errorCode(error) !== "ERR_ENCODING_INVALID_ENCODED_DATA") throw error;
    throw notText(file, firstBadLine(bytes, encoding));
  }
}
