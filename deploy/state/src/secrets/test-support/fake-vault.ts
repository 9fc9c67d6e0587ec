import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** A transit engine whose keys each open only their own ciphertexts. `statuses` are answered first, in turn. */
export async function startFakeVault(listenOn: object = { port: 0, host: "127.0.0.1" }) {
  const requests = [];
  const statuses = [];
  const respond = async (request, response) => {
    const { plaintext, ciphertext } = await json(request);
    const key = request.url.split("/").at(-1);
    requests.push({ url: request.url, headers: request.headers });
    const [, owner, content] = ciphertext?.split(":") ?? [];
    const data = plaintext ? { ciphertext: `vault:${key}:${plaintext}` } : { plaintext: content };
    const status = statuses.shift() ?? (plaintext || owner === key ? 200 : 400);
    if (status === "silence") return;
    response.writeHead(status).end(JSON.stringify(status === 200 ? { data } : { errors: ["refused"] }));
  };
  const server = createServer((request, response) => void respond(request, response));
  await once(server.listen(listenOn), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const url = `http://127.0.0.1:${server.address().port}`;
  return { url, env: { VAULT_ADDR: url }, requests, statuses };
}
