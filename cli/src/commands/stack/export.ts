import { exportStack } from "@purlin/automation/stacks/transfer";
import { writeUserFile } from "@purlin/automation/workspace";
import { defineCommand, flag, stackFlag } from "../../kit/index.js";
import { stackFor } from "../../kit/workspace.js";

const OWNER_ONLY = 0o600;

export const command = defineCommand({
  flags: {
    stack: stackFlag,
    file: flag.string("Write to this file instead of standard output", { value: "FILE" }),
    version: flag.integer("Export the state that this update of the history left"),
    showSecrets: flag.boolean("Write secrets in the clear"),
  },
  examples: ["purlin stack export --file state.json"],
  async run({ flags }, context) {
    const text = JSON.stringify(await exportStack(await stackFor(context, flags), flags), undefined, 4);
    if (flags.file) await writeUserFile(context.cwd, flags.file, `${text}\n`, OWNER_ONLY);
    else context.print(text);
  },
});
