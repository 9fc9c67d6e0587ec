// A stand-in for objects.insert (multipart), get, list and delete of Google Cloud Storage's JSON API.
// It follows the discovery document (storage/v1/storage-api.json in googleapis/google-api-go-client) and the page
// "HTTP status and error codes for JSON". The download headers are those that Google's Node client reads.
// It has never been compared with the real service, and its error messages are its own.
import { createHash } from "node:crypto";
import { CRC32C } from "@google-cloud/storage";
import { startFake, type FakeAnswer, type FakeRequest } from "./fake-server.js";
import { BUCKET } from "./servers.js";

export const GOOGLE_TOKEN = "purlin-test-token";

const LARGEST_PAGE = 1000;

function storageError(code: number, reason: string, message: string): FakeAnswer {
  return [code, { error: { errors: [{ domain: "global", reason, message }], code, message } }];
}

export function crc32cOf(bytes: Buffer): Buffer {
  const checksum = new CRC32C();
  checksum.update(bytes);
  return checksum.toBuffer();
}

function download({ bytes, resource }): FakeAnswer {
  const headers = {
    "x-goog-generation": resource.generation,
    "x-goog-hash": `crc32c=${resource.crc32c},md5=${resource.md5Hash}`,
    // The client checks the hash only if it is told how the object is stored.
    "x-goog-stored-content-encoding": "identity",
  };
  return [200, bytes, headers];
}

function partsOf({ headers, body }: FakeRequest): Buffer[] {
  const boundary = /boundary=(\S+)/.exec(headers["content-type"])[1];
  const parts = body.toString("latin1").split(`--${boundary}`).slice(1, -1);
  return parts.map((part) => Buffer.from(part.slice(part.indexOf("\r\n\r\n") + 4, -2), "latin1"));
}

export function startFakeGcs() {
  const objects = new Map();
  let generations = 1_700_000_000_000_000;

  /** Generation 0 stands for no live object. */
  function refuseOtherGeneration({ searchParams }: URL, name: string): FakeAnswer | undefined {
    const wanted = searchParams.get("ifGenerationMatch");
    if (wanted === null) return undefined;
    if (!/^\d+$/.test(wanted)) return storageError(400, "invalidParameter", "The generation is not a number.");
    const current = objects.get(name)?.resource.generation ?? "0";
    return wanted === current ? undefined : storageError(412, "conditionNotMet", "A precondition failed.");
  }

  function insert(request: FakeRequest): FakeAnswer {
    const { searchParams } = request.url;
    if (searchParams.get("uploadType") !== "multipart") {
      return storageError(400, "invalidParameter", "This fake takes only multipart uploads.");
    }
    const [metadataPart, bytes] = partsOf(request);
    const metadata = JSON.parse(metadataPart.toString());
    const name = searchParams.get("name") ?? metadata.name;
    if (!name) return storageError(400, "required", "The object has no name.");
    const refusal = refuseOtherGeneration(request.url, name);
    if (refusal) return refusal;
    const hashes = {
      md5Hash: createHash("md5").update(bytes).digest("base64"),
      crc32c: crc32cOf(bytes).toString("base64"),
    };
    for (const [field, hash] of Object.entries(hashes)) {
      if (metadata[field] && metadata[field] !== hash) return storageError(400, "invalid", `The ${field} differs.`);
    }
    const resource = {
      kind: "storage#object",
      name,
      bucket: BUCKET,
      generation: String(++generations),
      metageneration: "1",
      size: String(bytes.length),
      ...hashes,
      updated: new Date().toISOString(),
    };
    objects.set(name, { bytes, resource });
    return [200, resource];
  }

  function list({ searchParams }: URL): FakeAnswer {
    const prefix = searchParams.get("prefix") ?? "";
    const after = Buffer.from(searchParams.get("pageToken") ?? "", "base64").toString();
    const names = [...objects.keys()]
      .filter((name) => name.startsWith(prefix) && name > after)
      .sort((a, b) => (a < b ? -1 : 1));
    const pageSize = Math.min(Number(searchParams.get("maxResults")) || LARGEST_PAGE, LARGEST_PAGE);
    const items = names.slice(0, pageSize).map((name) => objects.get(name).resource);
    const nextPageToken = names.length > pageSize ? Buffer.from(items.at(-1).name).toString("base64") : undefined;
    return [200, { kind: "storage#objects", items: items.length > 0 ? items : undefined, nextPageToken }];
  }

  function getOrDelete({ method, url }: FakeRequest, name: string): FakeAnswer {
    const object = objects.get(name);
    if (!object) return storageError(404, "notFound", "There is no such object.");
    const refusal = refuseOtherGeneration(url, name);
    if (refusal) return refusal;
    if (method === "GET") return url.searchParams.get("alt") === "media" ? download(object) : [200, object.resource];
    objects.delete(name);
    return [204];
  }

  return startFake((request) => {
    const { method, url, headers } = request;
    const [, upload, bucket, escaped] =
      /^(\/upload)?\/storage\/v1\/b\/([^/]+)\/o(?:\/([^/]+))?$/.exec(url.pathname) ?? [];
    if (headers.authorization !== `Bearer ${GOOGLE_TOKEN}`)
      return storageError(401, "authError", "The token is not valid.");
    if (bucket !== BUCKET) return storageError(404, "notFound", "There is no such bucket.");
    if (upload && !escaped && method === "POST") return insert(request);
    if (!upload && !escaped && method === "GET") return list(url);
    if (!upload && escaped && ["GET", "DELETE"].includes(method))
      return getOrDelete(request, decodeURIComponent(escaped));
    return storageError(405, "methodNotAllowed", "This fake has no such method.");
  });
}
