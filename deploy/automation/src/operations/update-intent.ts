// What the history keeps in the clear about an update.
import { Masker } from "@purlin/protocol/masking";
import { makeSecret } from "@purlin/protocol/values";
import { describeRun, type UpdateIntent } from "@purlin/state";
import type { StackSession } from "../workspace/index.js";
import type { RunConfig } from "./deploy.js";
import type { OperationOptions } from "./options.js";

export async function describeUpdate(
  { workspace, project }: StackSession,
  { kind, message, metadata = {} }: OperationOptions,
  config: RunConfig,
  startTime: number,
): Promise<UpdateIntent> {
  const masker = new Masker();
  masker.learn(config.secretTexts.map(makeSecret));
  masker.learnTexts(config.ambientSecrets);
  const given = Object.entries(metadata).map(([name, value]) => [name, masker.mask(value)] as const);
  return {
    kind: kind === "import" ? "resource-import" : kind,
    startTime,
    message: message && masker.mask(message),
    environment: { ...(await describeRun(workspace.context, project.dir)), ...Object.fromEntries(given) },
    config: config.stored,
  };
}
