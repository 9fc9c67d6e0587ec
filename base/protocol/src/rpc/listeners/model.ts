import type { Socket } from "node:net";

/** Takes the connections of this user's processes, and no one else's. */
export interface Listener {
  /** `unix://PATH` or `127.0.0.1:PORT` */
  readonly address: string;
  /** Lets the process end while it listens. */
  unref(): void;
  /** Takes no more connections. Those that are open stay so. */
  close(): void;
}

export type Accept = (socket: Socket) => void;
