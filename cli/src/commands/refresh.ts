import { expectNoChanges } from "@purlin/automation/operations";
import { defineCommand, flag } from "../kit/index.js";
import * as groups from "../operation/flags.js";
import { openStack } from "../operation/open-stack.js";
import { requestFrom, type Request } from "../operation/options.js";
import { askAboutPendingCreates, pairPendingCreates } from "../operation/pending-creates.js";
import { checkApprovalPossible, isApproved, perform } from "../operation/perform.js";
import type { ShownRun, Stage } from "../operation/shown-run.js";

/** Only under the lock is a pending create known to be interrupted, and not one of an update that is running. */
function askAndRefresh(stage: Stage, request: Request): Promise<ShownRun> {
  return stage.session.withLock({ operation: "refresh", timeoutMs: request.lockTimeoutMs }, async () => {
    const settlement = await askAboutPendingCreates(stage);
    return perform(stage, { ...request, ...settlement });
  });
}

export const command = defineCommand({
  description: "Asks each provider how its resources are now, and saves that in the state. No resource is changed.",
  examples: ["purlin refresh", "purlin refresh --preview-only --expect-no-changes --diff"],
  flags: {
    ...groups.approvalFlags,
    previewOnly: groups.singleFlags.previewOnly,
    expectNoChanges: groups.singleFlags.expectNoChanges,
    importPendingCreates: flag.list("Adopt what an interrupted create made: pass its URN, then its ID", {
      value: "URN|ID",
    }),
    clearPendingCreates: flag.boolean("Forget interrupted creates, so that the next update repeats them"),
    skipPendingCreates: flag.boolean("Do not ask about interrupted creates"),
    ...groups.stackWideFlags,
  },
  async run({ flags }, context) {
    const request = requestFrom("refresh", flags, context);
    const importPendingCreates = pairPendingCreates(flags.importPendingCreates);
    const { clearPendingCreates } = flags;
    if (flags.all)
      return (await import("../all/perform.js")).performAll({ ...request, clearPendingCreates }, flags, context);
    checkApprovalPossible("refresh", flags, context);
    const stage = { session: await openStack(flags, context), flags, context };
    const isSettled = clearPendingCreates || importPendingCreates.length > 0 || flags.skipPendingCreates;
    const asks = !isSettled && !flags.previewOnly && !isApproved(flags, context);
    const { result } = asks
      ? await askAndRefresh(stage, request)
      : await perform(stage, { ...request, importPendingCreates, clearPendingCreates });
    if (flags.expectNoChanges) expectNoChanges(result);
  },
});
