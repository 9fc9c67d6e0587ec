import type { Plan, RecordedMove } from "@purlin/engine";
import { decodeText } from "@purlin/support";
import { readUserFile, writeUserFile, type OutputKind } from "@purlin/support/files";
import { type Workspace } from "../workspace/index.js";

const LARGEST_PLAN_MB = 500;
const PLAN: OutputKind = { isEarlierOutput: (start) => /^\{\s*"format": "purlin/.test(start) };

export async function readPlan({ cwd }: Workspace, file: string): Promise<Plan> {
  const { parsePlan } = await import("@purlin/engine");
  return parsePlan(decodeText(readUserFile(cwd, file, LARGEST_PLAN_MB), file).text, file);
}

export async function writePlan(
  { cwd, context }: Workspace,
  file: string,
  plan: Plan,
  moves: readonly RecordedMove[] = [],
): Promise<void> {
  const { serializePlan, withMoves } = await import("@purlin/engine");
  await writeUserFile({ cwd, notice: context.notice }, file, serializePlan(withMoves(plan, moves)), PLAN);
}
