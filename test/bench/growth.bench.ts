// Ten times the resources, in a heap of 2 GB.
import type { Benchmark } from "./measure.js";
import { timesOfCycle, CYCLE } from "./support/stacks.js";

const { destroy, ...beforeCopies } = CYCLE;
const STEPS = {
  ...beforeCopies,
  "stack export": ["stack", "export", "--file", "state.json"],
  "stack import": ["stack", "import", "--file", "state.json"],
  destroy,
};

export const benchmark: Benchmark = async () => {
  const options = { steps: STEPS, env: { NODE_OPTIONS: "--max-old-space-size=2000" } };
  const [small, large] = [
    await timesOfCycle("purlin", 10_000, options),
    await timesOfCycle("purlin", 100_000, options),
  ];
  return Object.keys(STEPS).map((step) => ({
    work: `${step}, 100,000 resources`,
    unit: "s",
    ours: large[step],
    peer: "10,000 resources",
    theirs: small[step],
    target: { atMost: 12 },
  }));
};
