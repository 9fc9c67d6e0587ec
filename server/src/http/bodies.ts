// Reads JSON bodies, gzipped or not, in bounded memory.
import type { IncomingMessage } from "node:http";
import type { Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { findDeepNesting, Limiter, MEGABYTE } from "@purlin/support";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { Refusal } from "../refusal.js";

export const SMALL_BODY_BYTES = MEGABYTE;
const LARGE_BODIES_AT_ONCE = 2;
/** Room for the deepest property value inside a journal entry. */
const DEEPEST_NESTING = 1000;

function tooLarge(limit: number): Refusal {
  return new Refusal(413, `The body is larger than ${limit / MEGABYTE} MB, which is the limit of this route.`);
}

function decoded(payload: IncomingMessage, limit: number): Readable {
  const encoding = payload.headers["content-encoding"] ?? "identity";
  if (encoding === "identity") return payload;
  if (encoding !== "gzip") throw new Refusal(415, "A body is sent as it is, or with gzip.");
  const gunzip = createGunzip();
  let received = 0;
  payload.on("error", (error) => gunzip.destroy(error));
  // Empty blocks unzip to nothing, however many there are.
  payload.on("data", (chunk: Buffer) => {
    if ((received += chunk.length) > limit) gunzip.destroy(tooLarge(limit));
  });
  return payload.pipe(gunzip);
}

function parse(bytes: Buffer): unknown {
  if (bytes.length === 0) return undefined;
  const json = bytes.toString();
  if (findDeepNesting(json, DEEPEST_NESTING) !== undefined) {
    throw new Refusal(400, `The body is nested more than ${DEEPEST_NESTING} levels deep.`);
  }
  try {
    return JSON.parse(json);
  } catch {
    // The parser's message quotes the body.
    throw new Refusal(400, "The body is not JSON.");
  }
}

export function acceptJson(app: FastifyInstance): void {
  const largeBodies = new Limiter(LARGE_BODIES_AT_ONCE);
  const answered = new WeakMap<FastifyRequest, Promise<void>>();
  const waitForTurn = (request: FastifyRequest): Promise<void> =>
    new Promise((start) => {
      void largeBodies.run(() => {
        start();
        return answered.get(request)!;
      });
    });

  async function read(request: FastifyRequest, payload: IncomingMessage): Promise<Buffer> {
    const limit = request.routeOptions.bodyLimit;
    if (Number(request.headers["content-length"]) > limit) throw tooLarge(limit);
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of decoded(payload, limit).iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
      const wasSmall = size <= SMALL_BODY_BYTES;
      size += chunk.length;
      if (size > limit) throw tooLarge(limit);
      if (wasSmall && size > SMALL_BODY_BYTES) await waitForTurn(request);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  }

  app.addHook("onRequest", async (request, reply) => {
    answered.set(request, new Promise((resolve) => reply.raw.once("close", resolve)));
  });
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("application/json", async (request: FastifyRequest, payload: IncomingMessage) => {
    const bytes = await read(request, payload).catch((error: unknown) => {
      // The rest is thrown away as it comes, so that the client gets to read the answer.
      payload.unpipe().resume();
      throw error instanceof Refusal ? error : new Refusal(400, "The body is cut short, or is not valid gzip.");
    });
    return parse(bytes);
  });
}
