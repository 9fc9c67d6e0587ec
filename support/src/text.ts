import { isUtf8 } from "node:buffer";
import { UserError } from "./errors.js";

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

function detectCharset(bytes: Buffer): TextEncoding["charset"] {
  const [first, second] = bytes;
  // Our formats start with an ASCII character, so a zero byte gives away UTF-16 with no mark.
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be";
  return "utf-8";
}

function notText(file: string, line?: number): UserError {
  return new UserError("The file is not UTF-8 or UTF-16 text.", {
    code: "file/encoding",
    at: { file, line },
    fix: "Save it as UTF-8.",
  });
}

/** Reads a file's bytes as editors save them: UTF-8 or UTF-16, with or without a byte order mark. */
export function decodeText(bytes: Buffer, file: string): DecodedText {
  const charset = detectCharset(bytes);
  let text: string;
  if (charset === "utf-8") {
    text = bytes.toString("utf8");
    if (!isUtf8(bytes)) throw notText(file, positionAt(text, text.indexOf("\uFFFD")).line);
  } else {
    if (bytes.length % 2 !== 0) throw notText(file);
    text = (charset === "utf-16be" ? Buffer.from(bytes).swap16() : bytes).toString("utf16le");
    if (text.includes("\0")) throw notText(file);
  }
  const bom = text.startsWith(BOM);
  return { text: bom ? text.slice(1) : text, encoding: { charset, bom } };
}

/** The inverse of `decodeText`, so that an edit keeps a file's encoding. */
export function encodeText({ text, encoding }: DecodedText): Buffer {
  const marked = encoding.bom ? BOM + text : text;
  if (encoding.charset === "utf-8") return Buffer.from(marked, "utf8");
  const bytes = Buffer.from(marked, "utf16le");
  return encoding.charset === "utf-16be" ? bytes.swap16() : bytes;
}

/** The line and column, counted from 1, of an offset into a text. */
export function positionAt(text: string, offset: number): { line: number; column: number } {
  let line = 1;
  let lineStart = 0;
  for (let end = text.indexOf("\n"); end !== -1 && end < offset; end = text.indexOf("\n", end + 1)) {
    line++;
    lineStart = end + 1;
  }
  return { line, column: offset - lineStart + 1 };
}
