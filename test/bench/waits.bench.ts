// The waits of an ordinary day: a preview after an edit, and resources that take time.
import { join } from "node:path";
import { linkPackage } from "../support/files.js";
import { npmPrefix } from "../support/peers.js";
import { inTurns, type Benchmark, type Row } from "./measure.js";
import { benchStack, DESTROY, PEER, timed, UP, type Side } from "./support/stacks.js";

const CLOUD_PACKAGES = ["@pulumi/aws@7.23.0", "@pulumi/pulumi@3.248.0", "typescript@5.9.3", "@types/node@20"];
const [LAYERS, WIDTH] = [8, 15];
const WIDE = ["--parallel", "64"];

async function previewsAfterEdits(side: Side) {
  const stack = await benchStack(side, {
    "package.json": JSON.stringify({ dependencies: { typescript: "^5.9.0" } }),
    "tsconfig.json": JSON.stringify({ compilerOptions: { strict: true, target: "es2020", skipLibCheck: true } }),
  });
  const installed = join(await npmPrefix(...CLOUD_PACKAGES), "node_modules");
  for (const name of CLOUD_PACKAGES.map((spec) => spec.replace(/@[\d.]+$/, ""))) {
    linkPackage(stack.dir, name, join(installed, name));
  }
  let edits = 0;
  const editAndPreview = () => {
    // It declares no resource, so that no cloud is asked.
    const program = `import * as aws from "@pulumi/aws";
      const queue: aws.sqs.QueueArgs = { delaySeconds: ${edits++} };
      export const used = [queue.delaySeconds, aws.sqs.Queue.name, aws.s3.Bucket.name];`;
    stack.write({ "index.ts": program });
    return timed(stack, ["preview"]);
  };
  await editAndPreview();
  return editAndPreview;
}

/** Each resource needs two of the layer before. Every layer has a slow one, but no path meets more than a few. */
function slowGraph() {
  const nodes = Array.from({ length: LAYERS * WIDTH }, (_, index) => {
    const [layer, column] = [Math.floor(index / WIDTH), index % WIDTH];
    const needs = layer === 0 ? [] : [column, (column + 1) % WIDTH].map((each) => (layer - 1) * WIDTH + each);
    return { needs, takesMs: column === (layer * 4) % WIDTH ? 6000 : 200 + ((index * 37) % 400) };
  });
  const ends: number[] = [];
  for (const { needs, takesMs } of nodes) ends.push(takesMs + Math.max(0, ...needs.map((index) => ends[index])));
  return { nodes, criticalPath: Math.max(...ends) / 1000 };
}

async function besideCriticalPath(side: Side): Promise<Row[]> {
  const { nodes, criticalPath } = slowGraph();
  const stack = await benchStack(side, {
    "index.js": `const { CustomResource } = require("@pulumi/pulumi");
      const made = [];
      for (const { needs, takesMs } of ${JSON.stringify(nodes)}) {
        const dependsOn = needs.map((index) => made[index]);
        made.push(new CustomResource("instant:index:Thing", "thing" + made.length, { takesMs }, { dependsOn }));
      }`,
  });
  const times = { up: await timed(stack, [...UP, ...WIDE]), destroy: await timed(stack, [...DESTROY, ...WIDE]) };
  return Object.entries(times).map(([step, ours]) => ({
    work: `${step} of ${nodes.length} slow resources${side === "pulumi" ? `, by ${PEER}` : ""}`,
    unit: "s",
    ours,
    peer: "the critical path",
    theirs: criticalPath,
    target: side === "purlin" ? { atMost: 1.1 } : undefined,
  }));
}

export const benchmark: Benchmark = async () => {
  const edits = await inTurns(3, await previewsAfterEdits("purlin"), await previewsAfterEdits("pulumi"));
  return [
    { work: "preview after an edit, with @pulumi/aws", unit: "s", peer: PEER, ...edits, target: { faster: 5 } },
    ...(await besideCriticalPath("purlin")),
    ...(await besideCriticalPath("pulumi")),
  ];
};
