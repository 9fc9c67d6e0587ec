import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { repoRoot } from "../support/files.js";

/** The folder with published schemas, where there is one. */
export const SHARED = [process.env.CHECK_DATA, join(repoRoot, "../shared")].find(
  (folder) => folder && existsSync(folder),
);
const TICKS_PER_SECOND = 100;

/** One line of the report: Purlin and its peer on the same work, measured in the same run. */
export interface Row {
  work: string;
  /** Names the peer and its version, or the baseline. */
  peer: string;
  unit: "s" | "ms" | "MB";
  ours: number;
  theirs: number;
  /** The least that `theirs / ours` may be, the most that `ours / theirs` may be, or a limit on `ours` itself. */
  target?: { faster: number } | { atMost: number } | { under: number };
}

/** What each `NAME.bench.ts` file exports as `benchmark`. */
export type Benchmark = () => Promise<Row[]>;

export function median(samples: readonly number[]): number {
  return samples.toSorted((left, right) => left - right)[samples.length >> 1];
}

export async function seconds(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

/** User and system time of the processes that `work` runs to their end, as Linux counts it. */
export async function cpuSeconds(work: () => Promise<unknown>): Promise<number> {
  const ticks = () => {
    const [user, system] = readFileSync("/proc/self/stat", "utf8").split(") ")[1].split(" ").slice(13);
    return Number(user) + Number(system);
  };
  const before = ticks();
  await work();
  return (ticks() - before) / TICKS_PER_SECOND;
}

/** Medians of both sides, run in turns so that a busy moment falls on each alike. */
export async function inTurns(rounds: number, ours: () => Promise<number>, theirs: () => Promise<number>) {
  const samples = { ours: [] as number[], theirs: [] as number[] };
  for (let round = 0; round < rounds; round++) {
    samples.ours.push(await ours());
    samples.theirs.push(await theirs());
  }
  return { ours: median(samples.ours), theirs: median(samples.theirs) };
}
