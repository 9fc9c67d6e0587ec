import { expectNoChanges } from "@purlin/automation/operations";
import { defineCommand, flag } from "../kit/index.js";
import * as groups from "../operation/flags.js";
import { openStack } from "../operation/open-stack.js";
import { requestFrom } from "../operation/options.js";
import { checkApprovalPossible, perform } from "../operation/perform.js";

const { refresh, continueOnError } = groups.singleFlags;

export const command = defineCommand({
  description:
    "Runs the program, shows what would change, asks, and makes the changes. " +
    "Ctrl-C finishes the steps under way and stops; a second Ctrl-C stops at once.",
  examples: [
    "purlin up",
    "purlin up --yes --stack prod",
    "purlin up --target web --target-dependents",
    "purlin up --all --stack dev",
    "purlin up --accept-moves",
  ],
  flags: {
    ...groups.approvalFlags,
    refresh,
    continueOnError,
    expectNoChanges: groups.singleFlags.expectNoChanges,
    plan: flag.string("Refuse any step that this saved plan does not hold", { value: "FILE" }),
    strict: flag.refused("Run `purlin preview --save-plan FILE`, then `purlin up --plan FILE`."),
    ...groups.updateFlags,
  },
  async run({ flags }, context) {
    const request = { ...requestFrom("update", flags, context), plan: flags.plan };
    if (flags.all) return (await import("../all/perform.js")).performAll(request, flags, context);
    checkApprovalPossible("update", flags, context);
    const { result } = await perform({ session: await openStack(flags, context), flags, context }, request);
    if (flags.expectNoChanges) expectNoChanges(result);
  },
});
