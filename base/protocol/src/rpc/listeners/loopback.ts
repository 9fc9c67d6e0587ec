// A TCP port, for peers that can use nothing else. Any user can connect to one, so the kernel is asked who did.
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer, type AddressInfo, type Socket } from "node:net";
import type { Accept, Listener } from "./model.js";

/** Only Linux has these. Clients in Java, .NET and Python reach an IPv4 port from an IPv6 socket. */
const SOCKET_TABLES = ["/proc/net/tcp", "/proc/net/tcp6"];
/** The kernel writes a table a page at a time, and can skip a row while other connections come and go. */
const READINGS = 3;
const ROOT = 0;

interface SocketRow {
  readonly local: string;
  readonly remote: string;
  readonly user: number;
  /** A socket that its process has closed is listed as root's. */
  readonly isHeld: boolean;
}

function rowsOf(table: string): SocketRow[] {
  const lines = existsSync(table) ? readFileSync(table, "latin1").trim().split("\n").slice(1) : [];
  return lines.map((line) => {
    const [, local = "", remote = "", , , , , user, , inode] = line.trim().split(/\s+/);
    return { local, remote, user: Number(user), isHeld: inode !== "0" };
  });
}

/** As the tables write it: the address as one number in the machine's byte order. */
function tableAddress(host: string = "", port: number = 0): string {
  const [word = 0] = new Uint32Array(Uint8Array.from(host.split("."), Number).buffer);
  return `${word.toString(16).padStart(8, "0")}:${port.toString(16).padStart(4, "0")}`.toUpperCase();
}

function comesFromThisUser(socket: Socket): boolean {
  if (socket.remoteAddress === undefined) return false;
  const ours = tableAddress(socket.localAddress, socket.localPort);
  const theirs = tableAddress(socket.remoteAddress, socket.remotePort);
  let listsSockets = false;
  for (let reading = 0; reading < READINGS; reading++) {
    for (const table of SOCKET_TABLES) {
      const rows = rowsOf(table);
      const peer = rows.find(({ local, remote }) => local.endsWith(theirs) && remote.endsWith(ours));
      if (peer) return peer.isHeld && [process.geteuid?.(), ROOT].includes(peer.user);
      listsSockets ||= rows.some(({ local }) => local === ours);
    }
  }
  return !listsSockets;
}

export async function listenOnLoopback(accept: Accept): Promise<Listener> {
  const server = createServer({ noDelay: true }, (socket) => {
    if (comesFromThisUser(socket)) accept(socket);
    else socket.destroy();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return { address: `127.0.0.1:${port}`, unref: () => void server.unref(), close: () => void server.close() };
}
