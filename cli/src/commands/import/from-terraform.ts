import type { StackSession } from "@purlin/automation";
import { prepareTerraformImport, programLanguageOf, type TerraformImport } from "@purlin/automation/import-code";
import { printableLine } from "@purlin/display";
import type { Context } from "../../kit/index.js";
import type { Request } from "../../operation/options.js";
import { perform } from "../../operation/perform.js";
import type { ShownRun } from "../../operation/shown-run.js";
import { withStopSignals } from "../../operation/signals.js";
import { deliverCode, type CodeFlags } from "./deliver-code.js";

interface Setting {
  readonly session: StackSession;
  readonly flags: CodeFlags & { readonly protect?: boolean; readonly generateCode?: boolean };
  readonly context: Context;
}

function printFindings({ leftOut, warnings }: TerraformImport, context: Context): void {
  if (leftOut.length > 0) context.notice("Left out:");
  for (const { address, reason } of leftOut) context.notice(`  ${printableLine(address)}: ${printableLine(reason)}`);
  for (const warning of warnings) context.warn(warning);
}

export async function importFromTerraform(setting: Setting, file: string, request: Request): Promise<void> {
  const { session, flags, context } = setting;
  const { protect, generateCode, out } = flags;
  const prepared = await withStopSignals(context, (signals) => {
    return prepareTerraformImport(session, file, {
      protect,
      generateCode,
      out,
      parallel: request.parallel,
      ...signals,
    });
  });
  printFindings(prepared, context);

  // Before the stack changes, since packages can be taken out again and a saved update cannot.
  const undo = flags.previewOnly ? undefined : await prepared.changeProject();
  let hasSaved = false;
  const afterRun = async ({ result, record }: ShownRun): Promise<void> => {
    hasSaved ||= !record.run.dryRun && result.imported.length > 0;
  };
  try {
    await perform({ ...setting, afterRun }, { ...request, imports: prepared.specs });
  } catch (error) {
    if (hasSaved) {
      context.notice("A part of the state is imported. Run the same command again before any update.");
    } else if (undo) {
      await undo();
      context.notice("The project's packages and config are as they were before.");
    }
    throw error;
  }
  if (prepared.code) deliverCode(prepared.code, programLanguageOf(session.project).files, flags, context);
}
