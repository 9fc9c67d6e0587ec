// What an up cannot do without: three gRPC calls and two durable records for each resource, and nothing else.
import { once } from "node:events";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { ResourceProvider } from "@purlin/protocol/messages";
import { connect } from "@purlin/protocol/rpc";
import { scratch } from "../support/files.js";
import { start } from "../support/process.js";
import { inTurns, seconds, type Benchmark, type Row } from "./measure.js";
import { benchStack, sampleProperties, thingsProgram, timed, UP } from "./support/stacks.js";

const AT_ONCE = 64;

/** Appends that wait together share one sync, as the journal's do. */
async function syncedLog() {
  const file = await open(join(scratch(), "log"), "a");
  let waiting: string[] = [];
  let lastSync = Promise.resolve();
  const flush = async () => {
    const text = waiting.join("");
    waiting = [];
    await file.write(text);
    await file.datasync();
  };
  return {
    append: (line: string) => (waiting.push(line) === 1 ? (lastSync = lastSync.then(flush)) : lastSync),
    close: () => file.close(),
  };
}

async function bareWork(count: number): Promise<number> {
  const provider = start([process.execPath, join(__dirname, "support/bin/pulumi-resource-instant")]);
  const [port] = await once(provider.child.stdout, "data");
  const client = connect(ResourceProvider, `127.0.0.1:${port.trim()}`);
  const log = await syncedLog();
  let next = 0;
  const worker = async () => {
    while (next < count) {
      const properties = sampleProperties(next++);
      // The first call stands for the program's registration.
      await client.check({ news: properties });
      await client.check({ news: properties });
      await log.append(JSON.stringify(properties));
      await client.create({ properties });
      await log.append(JSON.stringify(properties));
    }
  };
  const time = await seconds(() => Promise.all(Array.from({ length: AT_ONCE }, worker)));
  client.close();
  provider.child.kill();
  await log.close();
  return time;
}

export const benchmark: Benchmark = async () => {
  const rows: Row[] = [];
  for (const count of [300, 10_000]) {
    const up = async () => timed(await benchStack("purlin", { "index.js": thingsProgram(count) }), UP);
    const times = await inTurns(count > 1000 ? 1 : 3, up, () => bareWork(count));
    rows.push({
      work: `up, ${count.toLocaleString("en")} resources`,
      unit: "s",
      peer: "its bare calls and synced appends",
      ...times,
    });
  }
  return rows;
};
