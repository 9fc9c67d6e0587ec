import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";

/** Passes TCP to a loopback port. Of the exchanges that it breaks, every other one is carried out and loses its answer. */
export async function startFlakyProxy(targetPort: number) {
  const sockets = new Set<Socket>();
  let period = 0;
  let exchanges = 0;
  const server = createServer({ noDelay: true }, (client) => {
    const target = connect({ port: targetPort, host: "127.0.0.1", noDelay: true });
    let isAnswered = true;
    let losesAnswer = false;
    client.on("data", (bytes) => {
      const breaks = isAnswered && period > 0 && ++exchanges % period === 0;
      isAnswered = false;
      losesAnswer ||= breaks && period > 1 && exchanges % (2 * period) === 0;
      if (breaks && !losesAnswer) client.resetAndDestroy();
      else target.write(bytes);
    });
    target.on("data", (bytes) => {
      isAnswered = true;
      if (losesAnswer) client.resetAndDestroy();
      else client.write(bytes);
    });
    sockets.add(client);
    client.on("error", () => {}).on("close", () => target.destroy());
    target.on("error", () => {}).on("close", () => client.end());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    port: (server.address() as AddressInfo).port,
    dropEvery: (count: number) => void (period = count),
    stop() {
      for (const socket of sockets) socket.destroy();
      server.close();
    },
  };
}
