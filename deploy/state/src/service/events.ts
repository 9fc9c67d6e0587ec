// Sends a run's events to the service, for its console. No step waits for them, and losing them fails no run.
import { sendInParts } from "./in-parts.js";

const LONGEST_DELAY_MS = 500;
const MOST_EVENTS = 500;

export class EventSender {
  private waiting: object[] = [];
  private timer: NodeJS.Timeout | undefined;
  private sending: Promise<void> = Promise.resolve();

  constructor(private readonly send: (events: readonly object[]) => Promise<unknown>) {}

  add(event: object): void {
    this.waiting.push(event);
    this.timer ??= setTimeout(() => void this.flush(), LONGEST_DELAY_MS).unref();
  }

  /** Never rejects. */
  flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.sending = this.sending.then(() => this.sendWaiting());
    return this.sending;
  }

  discard(): void {
    clearTimeout(this.timer);
    this.waiting = [];
  }

  private async sendWaiting(): Promise<void> {
    while (this.waiting.length > 0) {
      await sendInParts(this.waiting.splice(0, MOST_EVENTS), this.send).catch(() => undefined);
    }
  }
}
