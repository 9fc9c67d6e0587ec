import { moveState } from "@purlin/automation";
import { UserError } from "../../error-codes.js";
import { defineCommand, flag, printableLine, yesFlag } from "../../kit/index.js";
import { workspaceFor } from "../../kit/workspace.js";
import { EXAMPLE_URN } from "./run-edit.js";

export const command = defineCommand({
  description: "Children move with their parents, and providers are copied. Secrets go under the destination's key.",
  args: "URN...",
  flags: {
    source: flag.string("The stack to take them from, instead of the selected one", { value: "NAME" }),
    dest: flag.string("The stack to move them to, instead of the selected one", { value: "NAME" }),
    includeParents: flag.boolean("Move their parents too"),
    yes: yesFlag,
  },
  examples: [`purlin state move --dest organization/network/dev ${EXAMPLE_URN}`],
  async run({ args, flags }, context) {
    if (!flags.source && !flags.dest) {
      throw new UserError("The other stack is not named.", {
        code: "cli/bad-arguments",
        fix: "Pass --source or --dest.",
      });
    }
    const workspace = workspaceFor(context);
    const source = await workspace.openStack(flags.source);
    const destination = await workspace.openStack(flags.dest);
    const move = await moveState(source, destination, {
      urns: args,
      includeParents: flags.includeParents,
      async confirm({ moved, cut }) {
        context.print(`To move from ${source.ref.fullName} to ${destination.ref.fullName}:`);
        for (const { from, to } of moved) context.print(`  ${printableLine(from)}\n    → ${printableLine(to)}`);
        for (const { dependent, dependency } of cut) {
          context.warn(`${dependent} will no longer wait for ${dependency}, which is in the other stack.`);
        }
        await context.confirm("Go ahead?", { yes: flags.yes });
      },
    });
    const outcome = move ? "Done." : `They are in ${destination.ref.fullName} already.`;
    context.print(`${outcome} Move their code to the other program too.`);
  },
});
