import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";

/** An HTTP proxy that leads every tunnel to one loopback port, whatever host is asked for. */
export async function startTunnelProxy(targetPort: number) {
  const tunnels = [];
  const sockets = [];
  const server = createServer().on("connect", (request, client) => {
    tunnels.push({ target: request.url, login: request.headers["proxy-authorization"] });
    const target = connect(targetPort, "127.0.0.1");
    sockets.push(
      client.on("error", () => {}),
      target.on("error", () => {}),
    );
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    client.pipe(target).pipe(client);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => {
    for (const socket of sockets) socket.destroy();
    server.close();
  };
  return { port: server.address().port, tunnels, stop };
}
