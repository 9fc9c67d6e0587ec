import { decodeText, errorCode, isUserError } from "@purlin/support";
import { MAX_BYTES, unreadable, type SchemaDocument } from "./document.js";
import { readJson } from "./json.js";

function tooLarge(file: string): Error {
  return unreadable(file, {
    code: "schema/limit",
    message: `The schema is larger than ${MAX_BYTES / 1024 / 1024} MB.`,
    fix: "Split the provider into several packages, or leave out the descriptions.",
  });
}

async function unzip(bytes: Buffer, file: string): Promise<Buffer> {
  const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
  if (!isGzip) return bytes;
  const { gunzipSync } = await import("node:zlib");
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_BYTES });
  } catch (error) {
    if (errorCode(error) === "ERR_BUFFER_TOO_LARGE") throw tooLarge(file);
    throw unreadable(file, { message: "The gzip data is damaged or cut short.", fix: "Get the file again." });
  }
}

function decode(bytes: Buffer, file: string): string {
  if (bytes.length > MAX_BYTES) throw tooLarge(file);
  try {
    return decodeText(bytes, file).text;
  } catch (error) {
    if (!isUserError(error)) throw error;
    const position = { line: error.at?.line ?? 1 };
    throw unreadable(file, { message: error.problem, fix: "A schema is JSON or YAML. Save it as UTF-8.", position });
  }
}

function isYaml(text: string, file: string): boolean {
  if (/\.(json|ya?ml)(\.gz)?$/i.test(file)) return !/\.json(\.gz)?$/i.test(file);
  return !/^\s*[{[/]/.test(text);
}

/** Parses JSON or YAML, plain or gzipped. Throws an `InvalidSchemaError` if it is neither. */
export async function readSchema(content: Buffer | string, file: string): Promise<SchemaDocument> {
  const text = typeof content === "string" ? content : decode(await unzip(content, file), file);
  if (!/\S/.test(text)) {
    throw unreadable(file, { message: "The file is empty.", fix: 'The smallest schema is {"name": "my-package"}.' });
  }
  if (!isYaml(text, file)) return readJson(text, file);
  const { readYaml } = await import("./yaml.js");
  return readYaml(text, file);
}
