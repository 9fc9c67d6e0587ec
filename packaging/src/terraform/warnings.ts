import { Engine } from "@purlin/protocol/messages";
import { connect, type Connection } from "@purlin/protocol/rpc";

/** Sends each warning to the engine once, although a provider repeats it in every validation and plan. */
export class Warnings {
  private readonly sent = new Map<string, Promise<unknown>>();
  private connection: Connection<typeof Engine> | undefined;

  constructor(private readonly address: string) {}

  send(urn: string, message: string): void {
    const key = `${urn}\n${message}`;
    if (this.sent.has(key)) return;
    this.connection ??= connect(Engine, this.address);
    const sending = this.connection.log({ severity: "warning", urn, message });
    this.sent.set(key, Promise.allSettled([sending]));
  }

  async close(): Promise<void> {
    await Promise.all(this.sent.values());
    this.connection?.close();
  }
}
