import { printsJson } from "../display/choose-display.js";
import { defineCommand, flag } from "../kit/index.js";
import * as groups from "../operation/flags.js";
import { openStack } from "../operation/open-stack.js";
import { conflictingFlags, requestFrom } from "../operation/options.js";
import { checkApprovalPossible, perform } from "../operation/perform.js";

const { refresh, continueOnError, previewOnly, ignoreReaders } = groups.singleFlags;

export const command = defineCommand({
  description: "Deletes every resource in the state, dependents first. The stack, its config and its history stay.",
  examples: ["purlin destroy", "purlin destroy --yes --remove --stack review-42"],
  flags: {
    ...groups.approvalFlags,
    previewOnly,
    refresh,
    continueOnError,
    ignoreReaders,
    remove: flag.boolean("Remove the stack and its config file afterwards"),
    excludeProtected: flag.boolean("Keep protected resources and what they need"),
    ...groups.stackWideFlags,
  },
  async run({ flags }, context) {
    if (flags.excludeProtected && flags.target.length > 0) throw conflictingFlags("--exclude-protected", "--target");
    const request = { ...requestFrom("destroy", flags, context), excludeProtected: flags.excludeProtected };
    if (flags.all) return (await import("../all/perform.js")).performAll(request, flags, context);
    checkApprovalPossible("destroy", flags, context);
    const session = await openStack(flags, context);
    const { result } = await perform({ session, flags, context }, request);
    if (flags.previewOnly) return;
    const { name } = session.ref;
    if (flags.remove) {
      const { removeStack } = await import("@purlin/automation");
      await removeStack(session, {});
      context.notice(`\nRemoved the stack ${name}.`);
    } else if (result.snapshot.resources.length === 0 && !printsJson(flags)) {
      context.print(`\nThe stack's config and history remain. To remove them: purlin stack rm ${name}`);
    }
  },
});
