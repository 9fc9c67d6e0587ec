// One bucket of S3, in path style, with the habits of other servers to choose from. It checks no signature.
import { createHash } from "node:crypto";
import { startFake, type FakeAnswer, type FakeRequest } from "./fake-server.js";

const MOST_SKEW_MS = 15 * 60_000;

const tagOf = (bytes: Buffer) => createHash("md5").update(bytes).digest("hex");

export async function startFakeS3({ wantsBareTags = false, takesConditions = true, clockAheadMs = 0, tls } = {}) {
  const objects = new Map();
  const requests = [];
  const faults = { answersToLose: 0 };

  function answer({ method, url, headers, body }: FakeRequest): FakeAnswer {
    requests.push({ method, headers });
    const now = new Date(Date.now() + clockAheadMs);
    const refuse = (status, code): FakeAnswer => {
      const xml = `<Error><Code>${code}</Code><Message>${code}</Message></Error>`;
      return [status, Buffer.from(xml), { date: now.toUTCString() }];
    };
    const signedAt = Date.parse(headers["x-amz-date"].replace(/(....)(..)(..T..)(..)/, "$1-$2-$3:$4:"));
    if (Math.abs(signedAt - now) > MOST_SKEW_MS) return refuse(403, "RequestTimeTooSkewed");

    const stored = objects.get(url.pathname);
    const { "if-match": ifMatch, "if-none-match": ifNoneMatch } = headers;
    if ((ifMatch || ifNoneMatch) && !takesConditions) return refuse(501, "NotImplemented");
    const expected = stored && (wantsBareTags ? tagOf(stored) : `"${tagOf(stored)}"`);
    if ((ifMatch && ifMatch !== expected) || (ifNoneMatch && stored)) return refuse(412, "PreconditionFailed");
    if (method === "DELETE") {
      objects.delete(url.pathname);
      return [204];
    }
    if (method !== "PUT") return stored ? [200, stored, { etag: `"${tagOf(stored)}"` }] : refuse(404, "NoSuchKey");
    objects.set(url.pathname, body);
    if (faults.answersToLose-- > 0) throw new Error("The answer is lost.");
    return [200, Buffer.alloc(0), { etag: `"${tagOf(body)}"` }];
  }

  return { ...(await startFake(answer, tls)), requests, faults };
}
