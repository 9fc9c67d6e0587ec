import { addToOutFile, type ProgramFiles } from "@purlin/automation/import-code";
import { printsJson } from "../../display/choose-display.js";
import type { Context } from "../../kit/index.js";
import type { OperationFlags } from "../../operation/flags.js";

export type CodeFlags = OperationFlags & { readonly out?: string };

export function deliverCode(code: string, files: ProgramFiles, flags: CodeFlags, context: Context): void {
  if (flags.out) {
    try {
      addToOutFile(context.cwd, flags.out, code, files);
    } catch (error) {
      // The resources are imported by now, so their code must not be lost.
      deliverCode(code, files, { ...flags, out: undefined }, context);
      throw error;
    }
    context.notice(
      `\nThe code is in ${flags.out}. Run \`purlin preview\` next: if it shows deletes, the program does not run that file yet.`,
    );
  } else {
    const output = printsJson(flags) ? context.stderr : context.stdout;
    output.write(`\nAdd this to the program before the next update:\n\n${code}`);
  }
}
