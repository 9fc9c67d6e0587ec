import type { StackSession, Workspace } from "@purlin/automation";
import { defineCommand, flag, printableLine, stackFlag, yesFlag } from "../kit/index.js";
import { workspaceFor } from "../kit/workspace.js";

/** A rename that was killed can leave a lock on a name that has no stack. */
async function openLockedStack(workspace: Workspace, name: string | undefined): Promise<StackSession> {
  const named = name ? await workspace.session(await workspace.parseStackName(name)) : undefined;
  return named && (await named.stored.isLocked()) ? named : workspace.openStack(name);
}

export const command = defineCommand({
  description:
    "The run starts nothing new, saves the work in flight and exits. A lock whose owner does not answer is removed.",
  args: "[STACK]",
  flags: { stack: stackFlag, yes: yesFlag, force: flag.boolean("Remove every lock without asking its owner to stop") },
  examples: ["purlin cancel --yes", "purlin cancel prod"],
  async run({ args, flags }, context) {
    const { stored, ref } = await openLockedStack(workspaceFor(context), args[0] ?? flags.stack);
    await context.confirm(`Stop whatever is running on stack ${ref.name}?`, { yes: flags.yes });
    const outcomes = await stored.cancel({ force: flags.force });
    if (outcomes.length === 0) context.print(`Nothing is running on stack ${ref.name}.`);
    for (const { owner, action } of outcomes) {
      const name = printableLine(owner);
      if (action === "lock-removed") context.print(`Removed the lock of ${name}.`);
      else context.print(`The run of ${name} is stopping. It ends when the work in flight is saved.`);
    }
  },
});
