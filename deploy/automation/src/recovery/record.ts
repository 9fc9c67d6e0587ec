import { describeRun, type UpdateRecord } from "@purlin/state";
import type { StackSession } from "../workspace/index.js";

/** The history's entry for a state that was put in place by hand. Pulumi knows that as the kind `import`. */
export async function replacementRecord({ workspace }: StackSession, message: string): Promise<UpdateRecord> {
  const environment = await describeRun(workspace.context, workspace.cwd);
  return { kind: "import", result: "succeeded", startTime: Date.now() / 1000, message, environment };
}
