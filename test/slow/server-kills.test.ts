// SOAK_KILLS sets the count, and SOAK_SEED the moments.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { apiOf } from "@purlin/server/test-support/api";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "../support/files.js";
import { adoptFlags, ledgerProject, REFRESH, UP } from "../support/ledger.js";
import { freePort } from "../support/peers.js";
import { startPostgres } from "../support/postgres.js";
import { waitUntil } from "../support/process.js";
import { startServerProcess } from "../support/server.js";

const KILLS_OF_EACH = Math.ceil(Number(process.env.SOAK_KILLS ?? 100) / 4);
const ENTRIES = 150;
/** The last entry keeps the update open until the test lets it end. */
const PROGRAM = `const made = [];
  for (let i = 0; i < ${ENTRIES}; i++) made.push(entry("e" + i, { sleep: 60, value: made[i - 4]?.token }));
  entry("last", { hold: true, value: made.map((it) => it.id) });`;

let seed = Number(process.env.SOAK_SEED ?? 1);
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

async function restartable(flags: string[]) {
  const port = await freePort();
  let server = await startServerProcess(flags, { port });
  onTestFinished(() => void server.kill());
  const killAndRestart = async () => {
    await server.kill();
    server = await startServerProcess(flags, { port });
  };
  return { port, env: server.env, killAndRestart };
}

/** Gives each connection to the next of `ports`, whether or not it is up. */
async function startBalancer(ports: number[]) {
  let turn = 0;
  const balancer = createServer((client) => {
    const replica = connect(ports[turn++ % ports.length], "127.0.0.1");
    for (const [from, to] of [
      [client, replica],
      [replica, client],
    ]) {
      from
        .on("error", () => {})
        .on("close", () => to.destroy())
        .pipe(to);
    }
  });
  await once(balancer.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void balancer.close());
  return `http://127.0.0.1:${balancer.address().port}`;
}

async function onPostgres() {
  const postgres = await startPostgres();
  onTestFinished(postgres.stop);
  const database = `postgres://${postgres.user}@127.0.0.1:${postgres.port}/postgres`;
  const flags = ["--database", database, "--master-key", join(scratch(), "master.key")];
  const replicas = await Promise.all([restartable(flags), restartable(flags)]);
  const env = { ...replicas[0].env, PULUMI_BACKEND_URL: await startBalancer(replicas.map(({ port }) => port)) };
  return { env, postgres, replicas };
}

let stacks = 0;

async function newStack(env) {
  const app = ledgerProject(PROGRAM, { env });
  const name = `s${++stacks}`;
  await app.must("stack", "init", name);
  const adopt = (id: string) => adoptFlags(id).map((flag) => flag.replace(":dev::", `:${name}::`));
  const api = apiOf(env.PULUMI_BACKEND_URL, env.PULUMI_ACCESS_TOKEN);
  const afterSomeCreates = async (run) => {
    const target = Math.min(app.cloud().length + 1 + Math.floor(random() * 12), ENTRIES);
    await waitUntil("some creates", () => app.cloud().length >= target || run.child.exitCode !== null);
    await sleep(random() * 40);
  };
  const expectWhole = async () => {
    expect(app.cloud(), "nothing is made twice").toHaveLength(ENTRIES + 1);
    expect(await app.state()).toEqual({ ids: app.cloud(), pending: [] });
  };
  return { ...app, adopt, afterSomeCreates, expectWhole, startRival: () => api.startUpdate(`proj/${name}`) };
}

/** One run must outlast all the kills that fit into it, and no other may start meanwhile. */
async function expectRunsRideOut(env, killAndRestart: () => Promise<unknown>) {
  for (let kills = 0; kills < KILLS_OF_EACH;) {
    const app = await newStack(env);
    const run = app.start(...UP);
    for (; kills < KILLS_OF_EACH && app.cloud().length < ENTRIES; kills++) {
      await app.afterSomeCreates(run);
      await killAndRestart();
      expect(run.child.exitCode, run.soFar()).toBe(null);
      await waitUntil("a rival to be refused", () =>
        app.startRival().then(
          () => expect.unreachable("Two updates hold one stack."),
          (error) => error.message.includes('"reason":"locked"'),
        ),
      );
    }
    app.release();
    expect((await run.done).code, run.soFar()).toBe(0);
    await app.expectWhole();
    expect(JSON.parse((await app.must("stack", "history", "--json")).stdout)).toHaveLength(1);
  }
}

test(`an update rides out ${KILLS_OF_EACH} kills of a server on SQLite`, async () => {
  const server = await restartable(["--data", scratch()]);
  await expectRunsRideOut(server.env, server.killAndRestart);
});

test(`an update rides out ${KILLS_OF_EACH} kills of a replica, and as many of the database`, async () => {
  const { env, postgres, replicas } = await onPostgres();
  await expectRunsRideOut(env, () => replicas[Math.floor(random() * replicas.length)].killAndRestart());
  await expectRunsRideOut(env, postgres.crashAndRestart);
});

test(`${KILLS_OF_EACH} kills of the client lose nothing and repeat nothing`, async () => {
  const { env } = await restartable(["--data", scratch()]);
  for (let kills = 0; kills < KILLS_OF_EACH;) {
    const app = await newStack(env);
    for (; kills < KILLS_OF_EACH && app.cloud().length < ENTRIES; kills++) {
      const known = app.cloud();
      const run = app.start(...UP);
      await app.afterSomeCreates(run);
      run.child.kill("SIGKILL");
      expect((await run.done).code, run.soFar()).toBe(null);
      await waitUntil("the children to end", () => app.commandLines().length === 0);
      const { ids, pending } = await app.state();
      const unrecorded = app.cloud().filter((id) => !ids.includes(id));
      expect(ids, "what was saved stays saved").toEqual(expect.arrayContaining(known));
      expect(pending, "lost").toEqual(expect.arrayContaining(unrecorded.map((id) => id.replace(/-1$/, ""))));
      if (pending.length > 0) await app.must(...REFRESH, "--clear-pending-creates", ...unrecorded.flatMap(app.adopt));
    }
    app.release();
    await app.must(...UP);
    await app.expectWhole();
  }
});
