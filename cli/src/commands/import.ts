import {
  addToOutFile,
  checkOutFile,
  prepareImport,
  programLanguageOf,
  readImportFile,
  type ProgramFiles,
} from "@purlin/automation/import-code";
import type { ImportDocument } from "@purlin/automation/import-code";
import { printsJson } from "../display/choose-display.js";
import { UserError } from "../error-codes.js";
import { type Context, defineCommand, flag, type FlagValues } from "../kit/index.js";
import * as groups from "../operation/flags.js";
import { openStack } from "../operation/open-stack.js";
import { conflictingFlags, requestFrom } from "../operation/options.js";
import { checkApprovalPossible, perform } from "../operation/perform.js";
import type { ShownRun } from "../operation/shown-run.js";

const NO_CONVERTERS = "Purlin runs no converters. List the resources in a file for --file.";

const importFlags = {
  file: flag.string("A JSON file that lists the resources", { short: "f", value: "FILE" }),
  out: flag.string("Add the code to this file instead of printing it", { short: "o", value: "FILE" }),
  parent: flag.string("The parent's variable in the program, and its URN", { value: "NAME=URN" }),
  provider: flag.string("The provider's variable in the program, and its URN", { value: "NAME=URN" }),
  properties: flag.commaList("Import only these inputs", { value: "NAME,..." }),
  protect: flag.optionalBoolean("Protect the resources from deletion; --protect=false turns it off"),
  generateCode: flag.optionalBoolean("Print the code; --generate-code=false turns it off"),
  from: flag.refused(NO_CONVERTERS, { value: "CONVERTER" }),
  generateResources: flag.refused(NO_CONVERTERS, { value: "FILE" }),
  ...groups.approvalFlags,
  // Here -f is --file.
  skipPreview: { ...groups.approvalFlags.skipPreview, short: undefined },
  previewOnly: groups.singleFlags.previewOnly,
  ...groups.reportingFlags,
  ...groups.commonFlags,
};

type ImportFlags = FlagValues<typeof importFlags>;

/** A bare URN gets the flag's name as its variable. */
function namedUrn(text: string | undefined, fallbackName: string): [name: string, urn: string] | undefined {
  if (!text) return undefined;
  const split = text.startsWith("urn:") ? -1 : text.indexOf("=");
  return split > 0 ? [text.slice(0, split), text.slice(split + 1)] : [fallbackName, text];
}

function documentFrom(args: readonly string[], flags: ImportFlags, context: Context): ImportDocument {
  const [type, name, id] = args;
  if (flags.file) {
    const describesOne = args.length > 0 || flags.parent || flags.provider || flags.properties.length > 0;
    if (describesOne) throw conflictingFlags("--file", "a resource on the command line");
    return readImportFile(context.cwd, flags.file);
  }
  if (type === undefined || id === undefined) {
    throw new UserError("`purlin import` needs TYPE, NAME and ID, or --file.", {
      code: "cli/bad-arguments",
      fix: "For example: purlin import aws:s3/bucket:Bucket logs my-log-bucket",
    });
  }
  const [parent, provider] = [namedUrn(flags.parent, "parent"), namedUrn(flags.provider, "provider")];
  return {
    resources: [{ type, name, id, parent: parent?.[0], provider: provider?.[0], properties: flags.properties }],
    nameTable: Object.fromEntries([parent, provider].filter((entry) => entry !== undefined)),
  };
}

function deliverCode(code: string, files: ProgramFiles, flags: ImportFlags, context: Context): void {
  if (flags.out) {
    try {
      addToOutFile(context.cwd, flags.out, code, files);
    } catch (error) {
      // The resources are imported by now, so their code must not be lost.
      deliverCode(code, files, { ...flags, out: undefined }, context);
      throw error;
    }
    context.notice(`\nThe code is in ${flags.out}. Make it part of the program before the next update.`);
  } else {
    const output = printsJson(flags) ? context.stderr : context.stdout;
    output.write(`\nAdd this to the program before the next update:\n\n${code}`);
  }
}

export const command = defineCommand({
  description:
    "Reads existing objects by their IDs, adds them to the state, and prints the code that declares them. " +
    "Add that code to the program, or the next update will try to delete them.",
  args: "[TYPE NAME ID]",
  examples: ["purlin import system:index:File motd /etc/motd", "purlin import --file resources.json --out imported.ts"],
  flags: importFlags,
  async run({ args, flags }, context) {
    const document = documentFrom(args, flags, context);
    const request = requestFrom("import", flags, context);
    if (flags.out && flags.generateCode === false) throw conflictingFlags("--out", "--generate-code=false");
    checkApprovalPossible("import", flags, context);
    const session = await openStack(flags, context);
    if (flags.out) checkOutFile(context.cwd, flags.out, programLanguageOf(session.project).files);
    const prepared = await prepareImport(session, document, flags);
    // What a failed import did adopt is in the state, and needs its code as much as the rest would have.
    const afterRun = async ({ result, record: { run } }: ShownRun): Promise<void> => {
      const isWanted = flags.generateCode !== false && (flags.previewOnly || !run.dryRun);
      if (!isWanted || result.imported.length === 0) return;
      deliverCode(await prepared.code(result, run), programLanguageOf(session.project).files, flags, context);
    };
    await perform({ session, flags, context, afterRun }, { ...request, imports: prepared.specs });
  },
});
