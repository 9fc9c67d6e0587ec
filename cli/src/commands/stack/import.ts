import { importStack } from "@purlin/automation";
import { readUserFile } from "@purlin/support/files";
import { UserError } from "../../error-codes.js";
import { defineCommand, flag, stackFlag } from "../../kit/index.js";
import { stackFor } from "../../kit/workspace.js";

/** What Node can read in one call. */
const LARGEST_STATE_MB = 2047;

export const command = defineCommand({
  description: "Reads what `purlin stack export` wrote. The state before is kept as a backup.",
  flags: {
    stack: stackFlag,
    file: flag.string("Read this file instead of standard input", { value: "FILE" }),
    force: flag.boolean("Import a state that is invalid or is of another stack", { short: "f" }),
  },
  examples: ["purlin stack import --file state.json"],
  async run({ flags }, context) {
    if (!flags.file && context.stdinIsTerminal) {
      throw new UserError("There is no state to import.", { code: "cli/no-input", fix: "Pass --file, or pipe it in." });
    }
    const session = await stackFor(context, flags);
    const bytes = flags.file
      ? readUserFile(context.cwd, flags.file, LARGEST_STATE_MB)
      : await context.readStdin(LARGEST_STATE_MB);
    const backup = await importStack(session, bytes, { origin: flags.file || "standard input", force: flags.force });
    context.print(`Import complete. The state before is kept at ${backup}.`);
  },
});
