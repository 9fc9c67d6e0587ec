import { inTurns, median, type Benchmark, type Row } from "./measure.js";
import { benchStack, PEER, thingsProgram, timed, timesOfCycle, UP, type Side } from "./support/stacks.js";
import { megabytesWritten } from "./support/usage.js";

const [ROUNDS, COUNT] = [3, 300];
const TARGETS = { up: 12, "up with no change": 4, preview: 4, destroy: 12 };
/** Beside a Pulumi that saves only at the end, so that a crash loses the whole run. */
const UNSAFE_TARGETS = { up: 3, destroy: 1 };

async function writtenByUp(side: Side): Promise<number> {
  const stack = await benchStack(side, { "index.js": thingsProgram(COUNT) });
  return megabytesWritten(() => stack.must(...UP));
}

async function previewOfOne(): Promise<Row> {
  const files = { "index.js": thingsProgram(1) };
  const [ours, theirs] = [await benchStack("purlin", files), await benchStack("pulumi", files)];
  const times = await inTurns(
    5,
    () => timed(ours, ["preview"]),
    () => timed(theirs, ["preview"]),
  );
  return { work: "preview, 1 resource", unit: "s", peer: PEER, ...times, target: { faster: 3 } };
}

export const benchmark: Benchmark = async () => {
  const rounds: Record<string, Record<string, number>>[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    rounds.push({
      ours: await timesOfCycle("purlin", COUNT),
      safe: await timesOfCycle("pulumi", COUNT),
      unsafe: await timesOfCycle("pulumi", COUNT, { env: { PULUMI_SKIP_CHECKPOINTS: "true" } }),
    });
  }
  const rowsBeside = (mode: string, peer: string, targets: Record<string, number>) =>
    Object.entries(targets).map(([step, faster]): Row => {
      const [ours, theirs] = ["ours", mode].map((side) => median(rounds.map((round) => round[side][step])));
      return { work: `${step}, ${COUNT} resources`, unit: "s", ours, peer, theirs, target: { faster } };
    });
  const written = { ours: await writtenByUp("purlin"), theirs: await writtenByUp("pulumi") };
  return [
    await previewOfOne(),
    ...rowsBeside("safe", PEER, TARGETS),
    ...rowsBeside("unsafe", `${PEER}, skipping checkpoints`, UNSAFE_TARGETS),
    { work: `written by an up of ${COUNT}`, unit: "MB", peer: PEER, ...written, target: { under: 5 } },
  ];
};
