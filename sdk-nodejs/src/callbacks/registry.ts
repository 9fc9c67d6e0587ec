// The engine runs transforms and hooks by calling back into the program.
import { randomUUID } from "node:crypto";
import type { Callback } from "@purlin/protocol/messages";
import type { MessageType } from "@purlin/protocol/wire";
import type { Scope } from "../scope/scope.js";

interface Handler {
  readonly request: MessageType;
  readonly response: MessageType;
  readonly handle: (request: any) => Promise<unknown>;
}

const HANDLERS = Symbol.for("purlin.callbackHandlers");
const TRANSFORMS = Symbol.for("purlin.callbackTransforms");
const ADDRESS = Symbol.for("purlin.callbackAddress");

export function handlerFor(scope: Scope, token: string): Handler {
  const handler = scope.local(HANDLERS, () => new Map<string, Handler>()).get(token);
  if (!handler) throw new Error(`There is no callback with the token "${token}".`);
  return handler;
}

/** Mocks are shown the program's own function, of which a request has only the token. */
export function standingFor(scope: Scope, transform: object, callback: Callback): Callback {
  if (scope.isMocked) scope.local(TRANSFORMS, () => new Map<string, object>()).set(callback.token, transform);
  return callback;
}

export function transformBehind<Transform>(scope: Scope, { token }: Callback): Transform {
  return scope.local(TRANSFORMS, () => new Map<string, Transform>()).get(token)!;
}

async function startServer(scope: Scope): Promise<string> {
  const { Callbacks } = await import("@purlin/protocol/messages");
  const { implement, serveInBackground } = await import("@purlin/protocol/rpc");
  const { decode, encode } = await import("@purlin/protocol/wire");
  const callbacks = implement(Callbacks, {
    invoke: async ({ token, request }) => {
      const handler = handlerFor(scope, token);
      const response = await scope.enter(() => handler.handle(decode(handler.request, request)));
      return { response: encode(handler.response, response) };
    },
  });
  const server = await serveInBackground(callbacks, scope.monitorAddress);
  scope.onClose(() => server.close());
  return server.address;
}

export async function addCallback<Request, Response>(
  scope: Scope,
  request: MessageType<Request>,
  response: MessageType<unknown, Response>,
  handle: (request: Request) => Promise<NoInfer<Response>>,
): Promise<Callback> {
  const token = randomUUID();
  scope.hasCallbacks = true;
  scope.local(HANDLERS, () => new Map<string, Handler>()).set(token, { request, response, handle });
  const target = scope.isMocked ? "" : await scope.local(ADDRESS, () => startServer(scope));
  return { target, token };
}
