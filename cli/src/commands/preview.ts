import { expectNoChanges } from "@purlin/automation/operations";
import { checkOutputPath } from "@purlin/support/files";
import { defineCommand, flag } from "../kit/index.js";
import * as groups from "../operation/flags.js";
import { openStack } from "../operation/open-stack.js";
import { requestFrom } from "../operation/options.js";
import { preview } from "../operation/perform.js";

const { refresh } = groups.singleFlags;

export const command = defineCommand({
  description: "Runs the program and compares its resources with the state. It changes nothing and takes no lock.",
  examples: ["purlin preview --diff", "purlin preview --report preview.md", "purlin preview --save-plan plan.json"],
  flags: {
    refresh,
    expectNoChanges: groups.singleFlags.expectNoChanges,
    savePlan: flag.string("Save the steps, for `purlin up --plan`", { value: "FILE" }),
    importFile: flag.string("List the creates in a file for `purlin import --file`", { value: "FILE" }),
    ...groups.updateFlags,
  },
  async run({ flags }, context) {
    for (const file of [flags.savePlan, flags.importFile]) if (file) checkOutputPath(context.cwd, file);
    const request = { ...requestFrom("update", flags, context), savePlan: flags.savePlan };
    if (flags.all)
      return (await import("../all/perform.js")).performAll(request, { ...flags, previewOnly: true }, context);
    const { result, record } = await preview({ session: await openStack(flags, context), flags, context }, request);
    if (flags.savePlan) context.notice(`\nSaved the plan. To apply it: purlin up --plan ${flags.savePlan}`);
    if (flags.importFile) {
      const { writeImportFile } = await import("@purlin/automation/import-code");
      await writeImportFile(context, flags.importFile, record);
    }
    if (flags.expectNoChanges) expectNoChanges(result);
  },
});
