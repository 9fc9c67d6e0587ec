import { restoreStack, type RestoreEffect } from "@purlin/automation";
import { UserError } from "../error-codes.js";
import { lockTimeoutFlag } from "../kit/duration.js";
import { defineCommand, printableLine, stackFlag, yesFlag, type Context } from "../kit/index.js";
import { stackFor } from "../kit/workspace.js";

function printEffect(context: Context, effect: RestoreEffect): void {
  const sections = [
    ["Back in the state, whether or not they still exist:", "+", effect.added],
    ["Back to their earlier values in the state:", "~", effect.changed],
    ["Forgotten, and left running:", "-", effect.forgotten],
  ] as const;
  const shown = sections.filter(([, , urns]) => urns.length > 0);
  if (shown.length === 0) context.print("That version has the same resources as the current state.");
  for (const [heading, sign, urns] of shown) {
    context.print(heading);
    for (const urn of urns) context.print(`  ${sign} ${printableLine(urn)}`);
  }
}

export const command = defineCommand({
  description: "Only the state changes: no resource is touched. VERSION is a number from `purlin stack history`.",
  args: "VERSION",
  flags: { stack: stackFlag, yes: yesFlag, lockTimeout: lockTimeoutFlag },
  examples: ["purlin stack restore 12"],
  async run({ args: [version = ""], flags }, context) {
    if (!/^\d+$/.test(version)) {
      const fix = "Pass a number from `purlin stack history`.";
      throw new UserError(`"${version}" is not a version.`, { code: "cli/bad-arguments", fix });
    }
    const backup = await restoreStack(await stackFor(context, flags), Number(version), {
      lockTimeoutMs: flags.lockTimeout,
      async confirm(effect) {
        printEffect(context, effect);
        await context.confirm(`Restore version ${version}?`, { yes: flags.yes });
      },
    });
    context.print(`Restored version ${version}. The state before is kept at ${backup}.`);
    context.print("Run `purlin refresh` to hold it against what exists.");
  },
});
