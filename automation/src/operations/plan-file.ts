import type { Plan } from "@purlin/engine";
import { decodeText } from "@purlin/support";
import { readUserFile, writeUserFile, type Workspace } from "../workspace/index.js";

export async function readPlan({ cwd }: Workspace, file: string): Promise<Plan> {
  const { parsePlan } = await import("@purlin/engine");
  return parsePlan(decodeText(await readUserFile(cwd, file), file).text, file);
}

export async function writePlan({ cwd }: Workspace, file: string, plan: Plan): Promise<void> {
  const { serializePlan } = await import("@purlin/engine");
  await writeUserFile(cwd, file, serializePlan(plan));
}
