// The Pulumi CLI does not finish these in useful time, so each is held against Purlin's own simpler case.
import type { Benchmark, Row } from "./measure.js";
import { benchStack, CYCLE, DESTROY, thingsProgram, timed, timesOfCycle, UP } from "./support/stacks.js";
import { peakMegabytes } from "./support/usage.js";

const cycle = (count: number, link?: string) => timesOfCycle("purlin", count, { link });

async function largeStack(count: number) {
  const stack = await benchStack("purlin", { "index.js": thingsProgram(count) });
  const peaks = [await peakMegabytes(stack, UP), await peakMegabytes(stack, UP)];
  stack.write({ "index.js": thingsProgram(count, "i === 7 ? { changed: true } : {}") });
  const oneChange = await timed(stack, UP);
  peaks.push(await peakMegabytes(stack, DESTROY));
  return { oneChange, peak: Math.max(...peaks) };
}

export const benchmark: Benchmark = async () => {
  const [small, large] = [await cycle(1000), await cycle(10_000)];
  const [smallStack, bigStack] = [await largeStack(1000), await largeStack(10_000)];
  const shapes = {
    "a chain of 1,000": await cycle(1000, "{ after: made[i - 1]?.id }"),
    "1,000 that depend on one": await cycle(1000, "{ after: made[0]?.id }"),
  };
  const row = (work: string, ours: number, peer: string, theirs: number): Row => ({
    work,
    unit: "s",
    ours,
    peer,
    theirs,
  });
  return [
    ...Object.keys(CYCLE).map((step) => ({
      ...row(`${step}, 10,000 resources`, large[step], "1,000 resources", small[step]),
      target: { atMost: 12 },
    })),
    row("one change among 10,000", bigStack.oneChange, "no change", large["up with no change"]),
    ...Object.entries(shapes).flatMap(([shape, times]) =>
      ["up", "destroy"].map((step) => row(`${step}, ${shape}`, times[step], "1,000 independent", small[step])),
    ),
    {
      ...row("peak memory of engine and program, 10,000 resources", bigStack.peak, "1,000 resources", smallStack.peak),
      unit: "MB",
      target: { under: 800 },
    },
  ];
};
