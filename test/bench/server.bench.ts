import { readFileSync } from "node:fs";
import { item, stateOf } from "@purlin/server/test-support/api";
import { scratch } from "../support/files.js";
import { startServerProcess } from "../support/server.js";
import { inTurns, seconds, type Benchmark, type Row } from "./measure.js";
import { benchStack, sampleProperties, thingsProgram, timed, UP } from "./support/stacks.js";

type Server = Awaited<ReturnType<typeof startServerProcess>>;

const TYPES = ["aws:s3/bucket:Bucket", "aws:ec2/instance:Instance", "aws:iam/role:Role", "aws:sqs/queue:Queue"];
const range = (count: number) => Array.from({ length: count }, (_, index) => index);

function peakMegabytesOf(pid: number): number {
  return (Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) * 1024) / 1e6;
}

async function withServer<Result>(work: (server: Server) => Promise<Result>): Promise<Result> {
  const server = await startServerProcess(["--data", scratch()]);
  return work(server).finally(server.stop);
}

async function upBesideDisk(server: Server): Promise<Row[]> {
  let round = 0;
  const up = async (env: NodeJS.ProcessEnv) => {
    const files = { "Pulumi.yaml": `name: round${++round}\nruntime: nodejs\n`, "index.js": thingsProgram(300) };
    return timed(await benchStack("purlin", files, env), UP);
  };
  const times = await inTurns(
    3,
    () => up(server.env),
    () => up({}),
  );
  return [{ work: "up, 300 resources, on the server", unit: "s", peer: "file://", ...times, target: { atMost: 1.5 } }];
}

/** Each makes the calls of an `up` of 100 resources, ten at a time. Real CLIs would measure the machine instead. */
async function updatesAtOnce({ api, pid }: Server): Promise<Row[]> {
  const idle = peakMegabytesOf(pid);
  const update = async (index: number) => {
    await api.createStack(`load/s${index}`);
    const run = await api.startUpdate(`load/s${index}`);
    for (const batch of range(10)) {
      const ids = range(10).map((offset) => batch * 10 + offset);
      const resources = ids.map((id) =>
        item(`r${id}`, { inputs: sampleProperties(id), outputs: sampleProperties(id) }),
      );
      await run.journal(
        ...ids.map((id, at) => ({
          kind: 0,
          operationID: id,
          operation: { type: "creating", resource: resources[at] },
        })),
      );
      await run.journal(...ids.map((id, at) => ({ kind: 1, operationID: id, state: resources[at] })));
      await run.events(
        ...ids.map((sequence, at) => ({ sequence, resOutputsEvent: { metadata: { new: resources[at] } } })),
      );
    }
    await run.complete();
  };
  await Promise.all(range(100).map(update));
  const memory = { ours: peakMegabytesOf(pid), theirs: idle };
  return [
    { work: "server's peak memory, 100 updates at once", unit: "MB", peer: "idle", ...memory, target: { under: 500 } },
  ];
}

async function fill({ api }: Server, stacks: number): Promise<void> {
  const create = (stack: number) => {
    const resources = range(100).map((index) =>
      item(`app-${index}`, { type: TYPES[index % 4], id: `i${stack}x${index}` }),
    );
    return api.createStack(`p${stack % 50}/s${stack}`, stateOf(...resources));
  };
  for (const batch of range(stacks / 10)) await Promise.all(range(10).map((offset) => create(batch * 10 + offset)));
}

const PAGES = {
  "a page of 50 stacks": "/api/user/stacks?pageSize=50",
  "a search by type": "/api/team/resources?q=bucket",
  "a search by name": "/api/team/resources?q=app-7",
  "a search by ID": "/api/team/resources?q=i42x42",
  "a search that finds nothing": "/api/team/resources?q=nothing",
};

async function pagesAsItGrows(small: Server, large: Server): Promise<Row[]> {
  await fill(small, 50);
  await fill(large, 5000);
  const rows: Row[] = [];
  for (const [name, path] of Object.entries(PAGES)) {
    const milliseconds =
      ({ api }: Server) =>
      async () =>
        1000 * (await seconds(() => api.must("GET", path)));
    const times = await inTurns(51, milliseconds(large), milliseconds(small));
    rows.push({ work: `${name}, 5,000 stacks of 100`, unit: "ms", peer: "50 stacks", ...times, target: { atMost: 3 } });
  }
  return rows;
}

export const benchmark: Benchmark = async () => [
  ...(await withServer(upBesideDisk)),
  ...(await withServer(updatesAtOnce)),
  ...(await withServer((small) => withServer((large) => pagesAsItGrows(small, large)))),
];
