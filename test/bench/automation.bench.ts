import { dirname, delimiter } from "node:path";
import { repoRoot } from "../support/files.js";
import { pulumiCli } from "../support/peers.js";
import { must } from "../support/process.js";
import { project, publishedSdk } from "../support/project.js";
import type { Benchmark } from "./measure.js";
import { benchPath, PEER } from "./support/stacks.js";

const prelude = `
  const pulumi = require("@pulumi/pulumi");
  const { LocalWorkspace } = require("@pulumi/pulumi/automation");
  const program = async () => {
    for (let i = 0; i < 10; i++) new pulumi.CustomResource("instant:index:Thing", "thing" + i, { i });
  };
  const open = (stackName) => LocalWorkspace.createOrSelectStack({ stackName, projectName: "proj", program }, { workDir: "." });`;

// Making a stack derives its key, which Purlin keeps for the life of the process. So both spans are reported.
const upAndDown = `${prelude}
  const assert = require("node:assert");
  (async () => {
    const started = performance.now();
    const stacks = await Promise.all(Array.from({ length: 20 }, (_, index) => open("stack" + index)));
    const made = performance.now();
    await Promise.all(stacks.map(async (stack) => {
      assert.equal((await stack.up()).summary.resourceChanges.create, 11);
      stack.workspace.program = undefined; // The published API wants a newer CLI for a destroy that has one.
      assert.equal((await stack.destroy()).summary.resourceChanges.delete, 11);
    }));
    const ended = performance.now();
    console.log(JSON.stringify([(ended - made) / 1000, (ended - started) / 1000]));
  })();`;

// Starting the provider would be most of the time, so nine runs in ten connect to one that is running.
const manyRuns = `${prelude}
  const provider = require("node:child_process").spawn("pulumi-resource-instant", { stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => provider.kill());
  provider.stdout.once("data", async (port) => {
    const stack = await open("dev");
    const heaps = [];
    for (let run = 0; run < 500; run++) {
      stack.workspace.envVars = run % 20 < 2 ? {} : { PULUMI_DEBUG_PROVIDERS: "instant:" + Number(port) };
      await (run % 2 === 0 ? stack.up() : stack.destroy());
      if (run !== 99 && run !== 499) continue;
      gc();
      const { heapUsed, external } = process.memoryUsage();
      heaps.push((heapUsed + external) / 1e6);
    }
    console.log(JSON.stringify(heaps));
    provider.kill();
  });`;

/** The figures that the source prints. */
async function measured(pulumiSdk: string, source: string): Promise<number[]> {
  const PATH = [benchPath, dirname(await pulumiCli())].join(delimiter);
  const { dir, env } = project({ "host.js": source }, { pulumiSdk, env: { PATH } });
  return JSON.parse((await must([process.execPath, "--expose-gc", "host.js"], { cwd: dir, env })).stdout);
}

export const benchmark: Benchmark = async () => {
  const [ours, oursWithCreation] = await measured(repoRoot, upAndDown);
  const [theirs, theirsWithCreation] = await measured(publishedSdk, upAndDown);
  const [early, late] = await measured(repoRoot, manyRuns);
  const besidePulumi = { unit: "s", peer: PEER, target: { faster: 10 } } as const;
  return [
    { ...besidePulumi, work: "20 inline stacks of 10, up and down", ours, theirs },
    { ...besidePulumi, work: "the same, with making the stacks", ours: oursWithCreation, theirs: theirsWithCreation },
    {
      work: "heap after 500 runs",
      unit: "MB",
      ours: late,
      peer: "after 100 runs",
      theirs: early,
      target: { atMost: 1.1 },
    },
  ];
};
