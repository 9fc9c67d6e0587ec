import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";
import { AWS_ENV, s3Url, startMinio } from "../peers/state/support/servers.js";
import type { Benchmark } from "./measure.js";
import { benchStack, PEER, thingsProgram, timed, UP, type Side } from "./support/stacks.js";

const DELAY_MS = 20;

/** Holds back all that a client sends, so that each request takes that much longer. */
async function startSlowProxy(target: number) {
  const sockets = new Set<Socket>();
  const proxy = createServer({ noDelay: true }, (client) => {
    const server = connect({ port: target, host: "127.0.0.1", noDelay: true });
    for (const socket of [client, server]) sockets.add(socket.on("error", () => client.destroy()));
    client.on("data", (bytes) => setTimeout(() => server.write(bytes), DELAY_MS));
    client.on("close", () => server.destroy());
    server.pipe(client);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const stop = () => {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  };
  return { port: (proxy.address() as AddressInfo).port, stop };
}

export const benchmark: Benchmark = async () => {
  const minio = await startMinio();
  const proxy = await startSlowProxy(minio.port);
  const up = async (side: Side) => {
    const env = { ...AWS_ENV, PULUMI_BACKEND_URL: s3Url(proxy.port, side) };
    return timed(await benchStack(side, { "index.js": thingsProgram(300) }, env), UP);
  };
  try {
    const times = { ours: await up("purlin"), theirs: await up("pulumi") };
    return [
      { work: "up, 300 resources, on S3 with 20 ms added", unit: "s", peer: PEER, ...times, target: { faster: 10 } },
    ];
  } finally {
    proxy.stop();
    await minio.stop();
  }
};
