import type { Socket } from "node:net";
import { messageOf } from "@purlin/support";

type Methods<T> = { [Name in keyof T]: (argument: never) => unknown };
type Message =
  | { readonly id: number; readonly method: string; readonly argument: unknown }
  | { readonly id: number; readonly result?: unknown; readonly error?: string };

export class ChannelClosedError extends Error {}

/** Calls in both directions between the host and a program's process, as lines of JSON on a pipe. */
export class Channel<Remote extends Methods<Remote>> {
  private readonly waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
  private lastId = 0;
  private isBackground = false;

  constructor(
    private readonly socket: Socket,
    private readonly handlers: object,
  ) {
    let partial = "";
    socket.setEncoding("utf8").on("data", (text: string) => {
      const lines = text.split("\n");
      lines[0] = partial + lines[0];
      partial = lines.pop()!;
      for (const line of lines) this.receive(line);
    });
    socket
      .on("error", () => {})
      .on("close", () => this.waiting.forEach((call) => call.reject(new ChannelClosedError())));
  }

  /** The request is written before this returns, so an `exit` listener can send one. */
  call<Name extends keyof Remote & string>(
    method: Name,
    argument: Parameters<Remote[Name]>[0],
  ): Promise<Awaited<ReturnType<Remote[Name]>>> {
    return new Promise((resolve, reject) => {
      if (this.socket.destroyed) throw new ChannelClosedError();
      this.waiting.set(++this.lastId, { resolve, reject });
      this.updateRef();
      this.send({ id: this.lastId, method, argument });
    });
  }

  /** In the background, the channel keeps the process alive only while it waits for an answer. */
  setBackground(isBackground: boolean): void {
    this.isBackground = isBackground;
    this.updateRef();
  }

  private updateRef(): void {
    if (this.isBackground && this.waiting.size === 0) this.socket.unref();
    else this.socket.ref();
  }

  private send(message: Message): void {
    this.socket.write(`${JSON.stringify(message)}\n`);
  }

  private receive(line: string): void {
    let message: Message;
    try {
      message = JSON.parse(line) as Message;
    } catch {
      // The program wrote to the pipe itself, so nothing more on it can be trusted.
      this.socket.destroy();
      return;
    }
    if ("method" in message) {
      void this.answer(message.id, message.method, message.argument);
      return;
    }
    const call = this.waiting.get(message.id);
    this.waiting.delete(message.id);
    this.updateRef();
    if (message.error === undefined) call?.resolve(message.result);
    else call?.reject(new Error(message.error));
  }

  private async answer(id: number, method: string, argument: unknown): Promise<void> {
    try {
      const handlers = this.handlers as Record<string, (argument: unknown) => unknown>;
      this.send({ id, result: await handlers[method]!(argument) });
    } catch (error) {
      this.send({ id, error: messageOf(error) });
    }
  }
}
