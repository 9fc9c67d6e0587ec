// A client that lost an answer sends the call again, and must not be told that its own stack already exists.
import { IDEMPOTENCY_HEADER } from "@purlin/state/service-api";
import type { FastifyRequest } from "fastify";
import type { Call } from "../call.js";
import { sha256 } from "../ids.js";

/** Call it in the transaction of `work`. A repeat that comes meanwhile waits at the insert. */
export async function answerOnce({ db, caller }: Call, request: FastifyRequest, work: () => unknown): Promise<unknown> {
  const given = request.headers[IDEMPOTENCY_HEADER];
  if (!given) return work();
  const key = sha256(JSON.stringify([caller.tokenId, request.method, request.url, given]));
  const claim = db.insertInto("answers").values({ key, time: Date.now() });
  const isFirst = await claim
    .onConflict((conflict) => conflict.doNothing())
    .returning("key")
    .executeTakeFirst();
  if (!isFirst) {
    const { answer } = await db.selectFrom("answers").select("answer").where("key", "=", key).executeTakeFirstOrThrow();
    return answer === null ? undefined : JSON.parse(answer);
  }
  const result = await work();
  // A refusal must not come back as a success.
  if (result instanceof Error) await db.deleteFrom("answers").where("key", "=", key).execute();
  else
    await db
      .updateTable("answers")
      .set({ answer: JSON.stringify(result) ?? null })
      .where("key", "=", key)
      .execute();
  return result;
}
