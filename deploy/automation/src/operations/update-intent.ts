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
  const environment = await describeRun(workspace.context, project.dir);
  const subject = environment["git.subject"];
  const freeTexts = Object.entries(subject ? { "git.subject": subject, ...metadata } : metadata);
  for (const [name, text] of freeTexts) environment[name] = masker.mask(text);
  return {
    kind: kind === "import" ? "resource-import" : kind,
    startTime,
    message: message && masker.mask(message),
    environment,
    config: config.stored,
    runtime: project.runtime?.name,
  };
}
