import { connect, type Socket } from "node:net";
import { pipeline } from "node:stream";
import { listenOnLoopback } from "./listeners/loopback.js";
import { socketPathOf } from "./listeners/private-socket.js";

export interface Relay {
  /** `127.0.0.1:PORT` */
  readonly address: string;
  close(): void;
}

/** Opens a port that leads to the server at `address`, for a peer that cannot use its private socket. */
export async function relayOnLoopback(address: string): Promise<Relay> {
  const path = socketPathOf(address);
  if (path === undefined) return { address, close: () => {} };
  const peers = new Set<Socket>();
  const listener = await listenOnLoopback((peer) => {
    peers.add(peer);
    pipeline(peer, connect(path), peer, () => peers.delete(peer.destroy()));
  });
  const close = (): void => {
    listener.close();
    for (const peer of peers) peer.destroy();
  };
  return { address: listener.address, close };
}
