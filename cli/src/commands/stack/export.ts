import { exportStack, exportText } from "@purlin/automation";
import { writeUserFile, type OutputKind } from "@purlin/support/files";
import { defineCommand, flag, stackFlag } from "../../kit/index.js";
import { stackFor } from "../../kit/workspace.js";

const EXPORT: OutputKind = {
  private: true,
  isEarlierOutput: (start) => /^\{\s*"version":\s*\d[^]{0,500}"deployment":/.test(start),
};

export const command = defineCommand({
  flags: {
    stack: stackFlag,
    file: flag.string("Write to this file instead of standard output", { value: "FILE" }),
    version: flag.integer("Export the state that this update of the history left"),
    showSecrets: flag.boolean("Write secrets in the clear"),
  },
  examples: ["purlin stack export --file state.json"],
  async run({ flags }, context) {
    const text = exportText(await exportStack(await stackFor(context, flags), flags));
    if (flags.file) return writeUserFile(context, flags.file, text, EXPORT);
    for (const chunk of text) {
      context.stdout.write(chunk);
      // A slow reader must not make the whole text pile up.
      await context.stdout.flush();
    }
  },
});
