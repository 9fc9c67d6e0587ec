import type { LockRequest } from "@purlin/state/service-api";
import { route, STACK, type Route } from "../http/route.js";
import { label, object } from "../http/schemas.js";
import { releaseLock, renewLock, requestStop, takeLock } from "../stacks/locks.js";
import { holdStack } from "../stacks/rows.js";
import { LEASE_SECONDS } from "../stacks/updates.js";

const LOCK = `${STACK}/locks/:lock`;

export const lockRoutes: readonly Route[] = [
  route<LockRequest>({
    method: "PUT",
    url: LOCK,
    access: "deployer",
    body: object(
      { operation: label, seconds: { type: "integer", minimum: 1, maximum: LEASE_SECONDS } },
      { owner: object() },
    ),
    handle: (call, { stack, params, body }) => takeLock(call, stack, params.lock!, body),
  }),
  route({
    method: "DELETE",
    url: LOCK,
    access: "deployer",
    handle: (call, { stack, params }) => releaseLock(call, stack, params.lock!),
  }),
  route({
    method: "POST",
    url: `${LOCK}/renew`,
    access: "deployer",
    noTransaction: true,
    handle: (call, { stack, params }) => renewLock(call, stack, params.lock!),
  }),
  route({
    method: "POST",
    url: `${LOCK}/stop`,
    access: "deployer",
    handle: async (call, { stack, params }) => requestStop(call, await holdStack(call, stack), params.lock!),
  }),
];
