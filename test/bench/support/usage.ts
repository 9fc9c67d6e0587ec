// What a command and its descendants use, as Linux reports it in /proc.
import { readdirSync, readFileSync } from "node:fs";
import type { TestProject } from "../../support/project.js";

const SAMPLE_MS = 50;

function procFile(pid: number | string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    return ""; // The process has ended.
  }
}

function field(text: string, name: string): number {
  return Number(new RegExp(`^${name}:\\s*(\\d+)`, "m").exec(text)?.[1] ?? 0);
}

/** Megabytes that the command sent to storage. The kernel adds an ended child's count to its parent's. */
export async function megabytesWritten(work: () => Promise<unknown>): Promise<number> {
  const before = field(procFile("self", "io"), "write_bytes");
  await work();
  return (field(procFile("self", "io"), "write_bytes") - before) / 1e6;
}

/** The sum of each process's own peak, in megabytes, without the provider. */
export async function peakMegabytes(stack: TestProject, args: readonly string[]): Promise<number> {
  const { child, done } = stack.start(...args);
  const peaks = new Map([[child.pid, 0]]);
  const timer = setInterval(() => {
    for (const pid of readdirSync("/proc").map(Number).filter(Boolean)) {
      const status = procFile(pid, "status");
      const isOurs = peaks.has(pid) || peaks.has(field(status, "PPid"));
      if (!isOurs) continue;
      if (procFile(pid, "cmdline").includes("pulumi-resource-")) peaks.delete(pid);
      else peaks.set(pid, Math.max(peaks.get(pid) ?? 0, field(status, "VmHWM")));
    }
  }, SAMPLE_MS);
  const { code, output } = await done;
  clearInterval(timer);
  if (code !== 0) throw new Error(output.slice(-2000));
  return ([...peaks.values()].reduce((sum, peak) => sum + peak, 0) * 1024) / 1e6;
}

/** The most that the command and all its descendants held at one moment, in megabytes. Shared pages count once. */
export async function peakMegabytesAtOnce(stack: TestProject, args: readonly string[]): Promise<number> {
  const { child, done } = stack.start(...args);
  const ours = new Set([child.pid]);
  let peak = 0;
  const timer = setInterval(() => {
    const pids = readdirSync("/proc").map(Number).filter(Boolean);
    for (const pid of pids) if (ours.has(field(procFile(pid, "status"), "PPid"))) ours.add(pid);
    const sizes = pids.filter((pid) => ours.has(pid)).map((pid) => field(procFile(pid, "smaps_rollup"), "Pss"));
    peak = Math.max(
      peak,
      sizes.reduce((sum, size) => sum + size, 0),
    );
  }, 10 * SAMPLE_MS);
  const { code, output } = await done;
  clearInterval(timer);
  if (code !== 0) throw new Error(output.slice(-2000));
  return (peak * 1024) / 1e6;
}
