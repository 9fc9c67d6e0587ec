// A service that keeps notes in memory, on a free loopback port.
// `node service.mjs start` leaves it running and prints its URL. `node service.mjs stop` ends it.
import { fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

const URL_FILE = "service.url";
const authorization = `Bearer ${process.env.NOTES_TOKEN}`;
const notes = new Map();
let lastId = 0;

async function answer(request, server) {
  if (request.headers.authorization !== authorization) return [401, { error: "The token is wrong." }];
  const [, collection, id] = request.url.split("/");
  const route = `${request.method} /${collection}${id ? "/ID" : ""}`;
  if (id && !notes.has(id)) return [404, { error: "There is no such note." }];
  switch (route) {
    case "GET /notes":
      return [200, [...notes.values()]];
    case "GET /notes/ID":
      return [200, notes.get(id)];
    case "POST /notes":
    case "PUT /notes/ID": {
      const note = { ...(await json(request)), id: id ?? `n${++lastId}`, revision: (notes.get(id)?.revision ?? 0) + 1 };
      notes.set(note.id, note);
      return [200, note];
    }
    case "DELETE /notes/ID":
      return [200, notes.delete(id)];
    case "POST /stop":
      server.close();
      return [200, {}];
    default:
      return [404, { error: "There is no such route." }];
  }
}

function serve() {
  const server = createServer((request, response) => {
    const send = ([status, body]) => response.writeHead(status, { connection: "close" }).end(JSON.stringify(body));
    answer(request, server).then(send, (error) => send([400, { error: error.message }]));
  });
  server.listen(0, "127.0.0.1", () => process.send(`http://127.0.0.1:${server.address().port}`));
}

async function start() {
  const child = fork(process.argv[1], ["serve"], { detached: true, stdio: "ignore" });
  const [url] = await once(child, "message");
  child.disconnect();
  child.unref();
  writeFileSync(URL_FILE, url);
  console.log(url);
}

async function stop() {
  // It may have ended already, as after a restart of the machine.
  await fetch(`${readFileSync(URL_FILE, "utf8")}/stop`, { method: "POST", headers: { authorization } }).catch(() => {});
  rmSync(URL_FILE);
}

await { serve, start, stop }[process.argv[2]]();
