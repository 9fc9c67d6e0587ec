// The SDK beside the published one. Each measurement is a new process that reports on itself.
import { join } from "node:path";
import { ResourceMonitor } from "../../base/protocol/src/messages.js";
import { implement, serve } from "../../base/protocol/src/rpc/index.js";
import { createUrn, parseUrn } from "../../base/protocol/src/urn.js";
import { repoRoot } from "../support/files.js";
import { must } from "../support/process.js";
import { cleanEnv, publishedSdk } from "../support/project.js";
import { inTurns, median, type Benchmark } from "./measure.js";

type Usage = { cpu: number; memory: number };

const PEER = "@pulumi/pulumi 3.248";
const MEMORY_LIMIT_MB = 350;
const ourSdk = JSON.stringify(repoRoot);
const theirSdk = JSON.stringify(publishedSdk);

const load = (sdk: string) => `
  const started = performance.now();
  require(${sdk});
  console.log(performance.now() - started);`;

const applies = (sdk: string) => `
  const { output } = require(${sdk});
  const started = performance.now();
  let left = 100_000;
  for (let chain = 0; chain < 1000; chain++) {
    let last = output(chain);
    for (let link = 0; link < 100; link++) {
      last = last.apply((n) => {
        if (--left === 0) console.log(performance.now() - started);
        return n + 1;
      });
    }
  }`;

const resources = (sdk: string, start: string) => `
  const { CustomResource } = require(${sdk});
  async function program() {
    const base = new CustomResource("lab:index:Item", "base", {});
    for (let index = 1; index < 10_000; index++) {
      const inputs = { base: base.id, value: "v" + index, tags: { team: "a" }, computed: undefined };
      new CustomResource("lab:index:Item", "item" + index, inputs);
    }
  }
  ${start};
  process.on("exit", () => {
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
    console.log(JSON.stringify({ cpu: (userCPUTime + systemCPUTime) / 1e6, memory: maxRSS / 1024 }));
  });`;

async function report(script: string, env = {}, flags: string[] = []) {
  return JSON.parse(
    (await must([process.execPath, ...flags, "-e", script], { env: { ...cleanEnv(), ...env } })).stdout,
  );
}

/** Against a monitor that answers at once over gRPC, so that only the program's process is measured. */
async function registerResources(side: "ours" | "theirs"): Promise<Usage> {
  let registered = 0;
  const monitor = implement(ResourceMonitor, {
    supportsFeature: () => ({ hasSupport: true }),
    registerResourceOutputs: () => {},
    registerResource: ({ parent, type, name, object }) => {
      const urn = createUrn("dev", "proj", parseUrn(parent), type, name);
      return { urn, id: `id-${++registered}`, object: { ...object, computed: name } };
    },
  });
  const server = await serve(monitor);
  const host = JSON.stringify(join(repoRoot, "dist/sdk-nodejs/src/host"));
  const settings = JSON.stringify({ project: "proj", stack: "dev", monitor: server.address, ownsProcess: true });
  try {
    const usage = await (side === "ours"
      ? report(resources(ourSdk, `require(${host}).runProgram(${settings}, program)`))
      : report(
          resources(theirSdk, `require(${theirSdk}).runtime.runInPulumiStack(program)`),
          { PULUMI_NODEJS_MONITOR: server.address },
          ["--max-old-space-size=8192"],
        ));
    if (registered !== 10_001) throw new Error(`${registered} resources were registered.`);
    return usage;
  } finally {
    await server.close();
  }
}

export const benchmark: Benchmark = async () => {
  const compare = (rounds: number, script: (sdk: string) => string) =>
    inTurns(
      rounds,
      () => report(script(ourSdk)),
      () => report(script(theirSdk), {}, ["--max-old-space-size=8192"]),
    );
  const [loading, applying] = [await compare(7, load), await compare(3, applies)];
  const rounds = { ours: [] as Usage[], theirs: [] as Usage[] };
  for (let round = 0; round < 3; round++) {
    for (const side of ["ours", "theirs"] as const) rounds[side].push(await registerResources(side));
  }
  const [ours, theirs] = [rounds.ours, rounds.theirs].map((usages) => ({
    cpu: median(usages.map(({ cpu }) => cpu)),
    memory: median(usages.map(({ memory }) => memory)),
  }));
  const memory = { work: "Register 10,000 resources: peak memory", unit: "MB", ours: ours.memory } as const;
  return [
    { work: "Load the SDK", peer: PEER, unit: "ms", ...loading, target: { faster: 5 } },
    { work: "100,000 `apply` calls", peer: PEER, unit: "ms", ...applying, target: { faster: 10 } },
    {
      work: "Register 10,000 resources: CPU",
      peer: PEER,
      unit: "s",
      ours: ours.cpu,
      theirs: theirs.cpu,
      target: { faster: 10 },
    },
    { ...memory, peer: PEER, theirs: theirs.memory, target: { under: MEMORY_LIMIT_MB } },
  ];
};
