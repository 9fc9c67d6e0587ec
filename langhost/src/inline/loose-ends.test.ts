import { execFile } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { readFile } from "node:fs";
import http from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { LooseEnds, outsideProgram } from "./loose-ends.js";

const FOREVER = 600_000;

function watched(program, patience = { finiteMs: FOREVER, openEndedMs: FOREVER }) {
  const looseEnds = new LooseEnds(patience);
  onTestFinished(() => looseEnds.stop());
  looseEnds.watch(program);
  return looseEnds.wait(() => false);
}

async function slowSite() {
  const server = http.createServer((_request, response) => setTimeout(() => response.end("ok"), 50));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

test.each([
  ["a timer", (done) => setTimeout(() => done(), 50)],
  ["a chain of callbacks", (done) => readFile(__filename, () => setTimeout(() => setImmediate(() => done()), 30))],
  ["an async callback that nothing awaits", (done) => [1].forEach(async () => done(await sleep(50)))],
  ["a child process", (done) => execFile("sleep", ["0.05"], done)],
  ["an HTTP request", (done, { site }) => http.get(site, (response) => response.resume().on("end", done))],
  ["a fetch", (done, { site }) => fetch(site).then((response) => response.text().then(done))],
  ["an answer from the host's own pool", (done, { pool }) => once(pool, "row").then(done)],
  [
    "an interval that ends itself",
    (done) => {
      const polling = setInterval(() => done(clearInterval(polling)), 50);
    },
  ],
])("waits for %s", async (_name, start) => {
  const host = { site: await slowSite(), pool: new EventEmitter() };
  setTimeout(() => host.pool.emit("row"), 200);
  let isDone = false;
  const doubt = await watched(() => start(() => (isDone = true), host));
  expect({ isDone, doubt }).toEqual({ isDone: true, doubt: undefined });
});

test.each([
  ["a timer that is cleared", () => clearTimeout(setTimeout(() => {}, FOREVER))],
  ["a timer that holds no process open", () => setTimeout(() => {}, FOREVER).unref()],
  ["a promise that can never settle", () => void new Promise(() => {}).then(() => {})],
  ["the engine's work", () => outsideProgram({ call: () => sleep(FOREVER, 0, { ref: false }) }).call({})],
])("does not wait for %s", async (_name, program) => {
  expect(await watched(() => void program())).toBeUndefined();
});

test("does not wait for another program's work", async () => {
  const other = new LooseEnds();
  const timer = other.watch(() => setTimeout(() => {}, FOREVER));
  onTestFinished(() => other.stop(clearTimeout(timer)));
  expect(await watched(() => {})).toBeUndefined();
});

test("names what outlasts the wait", async () => {
  let beat;
  onTestFinished(() => clearInterval(beat));
  const doubt = await watched(() => (beat = setInterval(() => {}, 5)), { finiteMs: FOREVER, openEndedMs: 20 });
  expect(doubt).toMatchObject({ code: "program/still-running", message: expect.stringContaining("an interval") });
});
