import { Callbacks, type Callback } from "@purlin/protocol/messages";
import { connect, type Connection } from "@purlin/protocol/rpc";
import { decode, encode, type MessageType } from "@purlin/protocol/wire";
import { UserError } from "../error-codes.js";

/** Calls the functions that a program serves: its transforms and hooks. */
export class CallbackClient {
  readonly #connections = new Map<string, Connection<typeof Callbacks>>();

  bind<Request, Response>(
    callback: Callback | undefined,
    requestType: MessageType<unknown, Request>,
    responseType: MessageType<Response>,
  ): (request: Request) => Promise<Response> {
    if (!callback?.target) throw new UserError("A transform or hook has no address.", { code: "engine/bad-request" });
    const { target, token } = callback;
    return async (request) => {
      const connection = this.#connections.get(target) ?? connect(Callbacks, target);
      this.#connections.set(target, connection);
      const { response } = await connection.invoke({ token, request: encode(requestType, request) });
      return decode(responseType, response);
    };
  }

  close(): void {
    for (const connection of this.#connections.values()) connection.close();
    this.#connections.clear();
  }
}
