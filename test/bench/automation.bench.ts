import { dirname, delimiter } from "node:path";
import { repoRoot } from "../support/files.js";
import { pulumiCli } from "../support/peers.js";
import { must } from "../support/process.js";
import { project, publishedSdk } from "../support/project.js";
import { seconds, type Benchmark } from "./measure.js";
import { benchPath, PEER } from "./support/stacks.js";

const prelude = `
  const pulumi = require("@pulumi/pulumi");
  const { LocalWorkspace } = require("@pulumi/pulumi/automation");
  const program = async () => {
    for (let i = 0; i < 10; i++) new pulumi.CustomResource("instant:index:Thing", "thing" + i, { i });
  };
  const open = (stackName) => LocalWorkspace.createOrSelectStack({ stackName, projectName: "proj", program }, { workDir: "." });`;

const upAndDown = `${prelude}
  Promise.all(Array.from({ length: 20 }, async (_, index) => {
    const stack = await open("stack" + index);
    await stack.up();
    stack.workspace.program = undefined; // The published API wants a newer CLI for a destroy that has one.
    await stack.destroy();
  }));`;

const manyRuns = `${prelude}
  open("dev").then(async (stack) => {
    const heaps = [];
    for (let run = 1; run <= 500; run++) {
      await (run % 2 === 1 ? stack.up() : stack.destroy());
      if (run !== 100 && run !== 500) continue;
      gc();
      const { heapUsed, external } = process.memoryUsage();
      heaps.push((heapUsed + external) / 1e6);
    }
    console.log(JSON.stringify(heaps));
  });`;

async function host(pulumiSdk: string, source: string) {
  const PATH = [benchPath, dirname(await pulumiCli())].join(delimiter);
  const { dir, env } = project({ "host.js": source }, { pulumiSdk, env: { PATH } });
  return () => must([process.execPath, "--expose-gc", "host.js"], { cwd: dir, env });
}

export const benchmark: Benchmark = async () => {
  const ours = await seconds(await host(repoRoot, upAndDown));
  const theirs = await seconds(await host(publishedSdk, upAndDown));
  const [early, late] = JSON.parse((await (await host(repoRoot, manyRuns))()).stdout);
  return [
    { work: "20 inline stacks of 10, up and down", unit: "s", ours, peer: PEER, theirs, target: { faster: 10 } },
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
