import { rmSync } from "node:fs";
import { join } from "node:path";
import { repoRoot, writeFiles } from "../support/files.js";
import { pulumiCli } from "../support/peers.js";
import { must } from "../support/process.js";
import { project, publishedSdk, purlinCommand } from "../support/project.js";
import { seconds, type Benchmark } from "./measure.js";
import { benchPath, PEER, UP } from "./support/stacks.js";
import { peakMegabytesAtOnce } from "./support/usage.js";

const [LAYERS, WIDTH, STEPS] = [5, 4, 5];
const CRITICAL_PATH_SECONDS = LAYERS * STEPS;

/** Named so that the order of the folders is the reverse of the one that works. */
const nameOf = (layer: number, index: number) => `stack${LAYERS - layer}-${index}`;

function programOf(layer: number, index: number): string {
  const sources = layer === 0 ? [] : [index, (index + 1) % WIDTH].map((each) => nameOf(layer - 1, each));
  return `const pulumi = require("@pulumi/pulumi");
    let after = ${JSON.stringify(sources)}.map((name) => new pulumi.StackReference("organization/" + name + "/dev").requireOutput("last"));
    for (let step = 0; step < ${STEPS}; step++) {
      after = new pulumi.CustomResource("instant:index:Thing", "step" + step, { takesMs: 1000, after }).id;
    }
    exports.last = after;`;
}

/** Each stack has a key of its own. The folders come in an order that works. */
async function layeredProjects(command: readonly string[], pulumiSdk: string) {
  const root = project({}, { command, pulumiSdk, env: { PATH: benchPath } });
  rmSync(join(root.dir, "Pulumi.yaml"));
  const places = [];
  for (let count = 0; count < LAYERS * WIDTH; count++) {
    const [layer, index] = [Math.floor(count / WIDTH), count % WIDTH];
    const place = { cwd: join(root.dir, nameOf(layer, index)), env: root.env };
    const settings = `name: ${nameOf(layer, index)}\nruntime: nodejs\n`;
    writeFiles(place.cwd, { "Pulumi.yaml": settings, "package.json": "{}", "index.js": programOf(layer, index) });
    await must([...command, "stack", "init", "dev"], place);
    places.push(place);
  }
  return { root, places };
}

export const benchmark: Benchmark = async () => {
  const { root } = await layeredProjects(purlinCommand, repoRoot);
  let megabytes = 0;
  const ours = await seconds(
    async () => (megabytes = await peakMegabytesAtOnce(root, ["up", "--all", "--stack", "dev", "--yes"])),
  );

  const pulumi = await pulumiCli();
  const { places } = await layeredProjects([pulumi], publishedSdk);
  const loop = await seconds(async () => {
    for (const place of places) await must([pulumi, ...UP], place);
  });
  const work = "up --all, 20 stacks in 5 layers";
  return [
    { work, unit: "s", ours, peer: "its critical path", theirs: CRITICAL_PATH_SECONDS, target: { atMost: 1.3 } },
    { work, unit: "s", ours, peer: `a loop over ${PEER}`, theirs: loop },
    {
      work: "its peak memory, with providers",
      unit: "MB",
      ours: megabytes,
      peer: "the limit",
      theirs: 2000,
      target: { under: 2000 },
    },
  ];
};
