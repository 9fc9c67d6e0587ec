// Runs every NAME.bench.ts, or those named on the command line, and prints a Markdown table.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { removeScratch } from "../support/files.js";
import type { Benchmark, Row } from "./measure.js";

function ratio({ ours, theirs, target }: Row): string {
  const isCost = ours > theirs || (target && "atMost" in target);
  return isCost ? `${(ours / theirs).toFixed(1)}× as much` : `${(theirs / ours).toFixed(1)}× better`;
}

function verdict({ ours, theirs, unit, target }: Row): string {
  const mark = (text: string, met: boolean) => (met ? text : `${text} (missed)`);
  if (!target) return "";
  if ("under" in target) return mark(`under ${target.under} ${unit}`, ours < target.under);
  if ("atMost" in target) return mark(`at most ${target.atMost}×`, ours / theirs <= target.atMost);
  return mark(`${target.faster}×`, theirs / ours >= target.faster);
}

function print(row: Row): void {
  const amount = (value: number) => `${Number(value.toPrecision(3))} ${row.unit}`;
  console.log(
    `| ${[row.work, amount(row.ours), row.peer, amount(row.theirs), ratio(row), verdict(row)].join(" | ")} |`,
  );
}

async function main(wanted: string[]): Promise<void> {
  const all = readdirSync(__dirname).flatMap((file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? []);
  const unknown = wanted.find((name) => !all.includes(name));
  if (unknown) throw new Error(`There is no benchmark "${unknown}". Choose from: ${all.join(", ")}.`);
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}\n`);
  console.log("| Work | Purlin | Beside | Its figure | Ratio | Target |\n|---|---|---|---|---|---|");
  for (const name of wanted.length > 0 ? wanted : all) {
    const { benchmark } = require(`./${name}.bench.ts`) as { benchmark: Benchmark };
    try {
      (await benchmark()).forEach(print);
    } finally {
      removeScratch();
    }
  }
}

void main(process.argv.slice(2));
