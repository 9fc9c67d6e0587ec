import { connect } from "node:net";
import { servePlugin, type Implementation } from "@purlin/protocol/rpc";

const POLL_MS = 1000;

/** The Pulumi CLI ends its plugins, but not when it is killed. Our own children then go with this process. */
function exitWithEngine(engineAddress: string): void {
  const [, host, port] = /^(.+):(\d+)$/.exec(engineAddress) ?? [];
  if (!port) return;
  const probe = (): void => {
    const socket = connect(Number(port), host, () => socket.destroy());
    socket.on("error", (error: NodeJS.ErrnoException) => error.code === "ECONNREFUSED" && process.exit(1));
  };
  setInterval(probe, POLL_MS).unref();
}

/** Serves as a plugin of the engine whose address is the last argument, and prints where for it. */
export async function serveAsPlugin(implement: (engineAddress: string) => Implementation): Promise<void> {
  const engineAddress = process.argv.slice(2).at(-1) ?? "";
  const listening = await servePlugin(implement(engineAddress), engineAddress);
  // A terminal's Ctrl-C reaches us too, and the engine decides what is cut short.
  process.on("SIGINT", () => {});
  exitWithEngine(engineAddress);
  process.stdout.write(`${listening}\n`);
}
