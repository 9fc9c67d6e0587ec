import { repairState } from "@purlin/automation";
import { lockTimeoutFlag } from "../kit/duration.js";
import { defineCommand, printableLine, stackFlag, yesFlag } from "../kit/index.js";
import { stackFor } from "../kit/workspace.js";

export const command = defineCommand({
  description: "It puts each resource after those it refers to, and drops references to resources that are gone.",
  flags: { stack: stackFlag, yes: yesFlag, lockTimeout: lockTimeoutFlag },
  examples: ["purlin state repair"],
  async run({ flags }, context) {
    const backup = await repairState(await stackFor(context, flags), {
      lockTimeoutMs: flags.lockTimeout,
      async confirm({ moved, dropped }) {
        if (moved.length > 0) context.print("To move ahead of what refers to them:");
        for (const urn of moved) context.print(`  ${printableLine(urn)}`);
        if (dropped.length > 0) context.print("References to drop:");
        for (const { from, kind, to } of dropped) {
          context.print(`  ${printableLine(from)}\n    ${kind}: ${printableLine(to)}`);
        }
        await context.confirm("Repair the state?", { yes: flags.yes });
      },
    });
    context.print(backup ? `Repaired. The state before is kept at ${backup}.` : "The state is valid already.");
  },
});
