import { inTurns, median, type Benchmark, type Row } from "./measure.js";
import { benchStack, CYCLE, PEER, thingsProgram, timed, type CycleStep, type Side } from "./support/stacks.js";
import { megabytesWritten } from "./support/usage.js";

const ROUNDS = 3;
const TARGETS: Record<CycleStep, number> = { up: 12, "up with no change": 3, preview: 3, destroy: 15 };

async function cycle(side: Side) {
  const stack = await benchStack(side, { "index.js": thingsProgram(300) });
  const figures: Record<string, number> = {};
  for (const [step, args] of Object.entries(CYCLE)) {
    figures[`${step} written`] = await megabytesWritten(async () => (figures[step] = await timed(stack, args)));
  }
  return figures;
}

export const benchmark: Benchmark = async () => {
  const files = { "index.js": thingsProgram(1) };
  const [small, smallPeer] = [await benchStack("purlin", files), await benchStack("pulumi", files)];
  const preview = await inTurns(
    5,
    () => timed(small, ["preview"]),
    () => timed(smallPeer, ["preview"]),
  );

  const rounds: Record<string, number>[][] = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push([await cycle("purlin"), await cycle("pulumi")]);
  const medians = (figure: string) => {
    const [ours, theirs] = [0, 1].map((side) => median(rounds.map((pair) => pair[side][figure])));
    return { ours, theirs, peer: PEER };
  };
  return [
    { work: "preview, 1 resource", unit: "s", peer: PEER, ...preview, target: { faster: 2 } },
    ...Object.entries(TARGETS).map(([step, faster]): Row => {
      return { work: `${step}, 300 resources`, unit: "s", ...medians(step), target: { faster } };
    }),
    { work: "written by an up of 300", unit: "MB", ...medians("up written"), target: { under: 5 } },
  ];
};
